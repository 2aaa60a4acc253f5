#!/usr/bin/env bash
# Installs from git and from the package, and runs the README's commands against each binary outside the checkout.
set -euo pipefail
source tests/tools.sh
source tests/servers.sh
repository=$PWD

play_readme() {
  local port commands
  port=$(free_port)
  cd "$1"
  env -i bin/skak --listen "127.0.0.1:$port" 2>"$scratch/skak.log" &
  servers+=($!)
  export no_proxy=127.0.0.1
  await curl -fs "127.0.0.1:$port/readyz"
  commands=$(sed -n '/^game=/,/^```/p' "$repository/README.md" | sed "\$d; s/localhost:8080/127.0.0.1:$port/")
  [ "$(sh -ec "$commands" | tail -n 1)" = "White wins by checkmate." ]
  [ -s skak.redb ]
  cmp board.png "$repository/docs/board.png"
  curl -fs "127.0.0.1:$port/docs/swagger-ui-bundle.js" -o /dev/null
  cd "$repository"
}

# One target folder serves both, so that the dependencies are built once. Cargo would take an earlier build of
# skak itself for either, whatever its sources were, so that is cleaned away.
install_afresh() {
  cargo clean --quiet --locked --release --package skak --target-dir "$repository/target"
  cargo install --quiet --locked --target-dir "$repository/target" "$@"
}

install_afresh --git "file://$repository" --root "$scratch/from-git" skak
play_readme "$scratch/from-git"

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$scratch"
tar -xzf "$scratch"/package/skak-*.crate -C "$scratch"
install_afresh --path "$scratch"/skak-*/ --root "$scratch/from-package"
play_readme "$scratch/from-package"

# The GPL oracles are for tests only.
cargo tree --locked --edges normal --prefix none --format '{l} {p}' >"$scratch/licences"
if grep GPL "$scratch/licences" | grep -v ' OR '; then exit 1; fi
