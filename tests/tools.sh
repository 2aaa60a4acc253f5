# shellcheck shell=bash
# Installs what the tests need, and says so. Sourced from the repository's root.

tools="$PWD/target/tools"

# install_package DEBIAN FEDORA_AND_ARCH HOMEBREW: the package's name under each manager.
install_package() {
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  echo "Installing $1 with the system's package manager" >&2
  if command -v apt-get >/dev/null; then
    ${sudo[@]+"${sudo[@]}"} apt-get update -qq
    ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
  elif command -v dnf >/dev/null; then
    ${sudo[@]+"${sudo[@]}"} dnf install -y "$2"
  elif command -v pacman >/dev/null; then
    ${sudo[@]+"${sudo[@]}"} pacman -S --noconfirm "$2"
  elif command -v brew >/dev/null; then
    brew install "$3"
  else
    echo "No known package manager is here. Install $1 and run this again." >&2
    return 1
  fi
}

# need_program PROGRAM [DEBIAN [OTHER]]: installs it where it is missing.
need_program() {
  command -v "$1" >/dev/null || install_package "${2:-$1}" "${3:-${2:-$1}}" "${3:-${2:-$1}}"
}

# need_conda_program PROGRAM PACKAGE: for what Debian lacks. Fails where micromamba is missing too.
need_conda_program() {
  PATH="$PATH:$tools/$2/bin"
  command -v "$1" >/dev/null && return
  command -v micromamba >/dev/null || return 1
  echo "Installing $2 from conda-forge into target/tools" >&2
  micromamba create -y -q -p "$tools/$2" -c conda-forge "$2" >/dev/null
}

# Puts the tools of tests/requirements.txt on the PATH.
need_python_tools() {
  need_program python3 python3 python
  if ! cmp -s tests/requirements.txt "$tools/python/requirements.txt"; then
    echo "Installing tests/requirements.txt into target/tools" >&2
    python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv python python
    python3 -m venv --clear "$tools/python"
    "$tools/python/bin/pip" install -q --disable-pip-version-check -r tests/requirements.txt
    cp tests/requirements.txt "$tools/python/"
  fi
  PATH="$tools/python/bin:$PATH"
}

# skip REASON: ends a check that can't run here. In CI nothing may be skipped.
skip() {
  echo "SKIPPED $0: $1" >&2
  [ -z "${CI:-}" ]
  exit
}
