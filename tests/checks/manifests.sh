#!/usr/bin/env bash
# Builds every kustomization and validates it against Kubernetes' schemas, and the compose file against its own.
set -euo pipefail
source tests/tools.sh

need_conda_program kubectl kubernetes-client || skip "neither kubectl nor micromamba is here"
need_conda_program docker-compose docker-compose || skip "neither docker-compose nor micromamba is here"
need_python_tools

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
built="$scratch/built.yaml"

fail() {
  echo "$1" >&2
  exit 1
}

# The validator only warns, and succeeds, where it has no schema for a kind or its version.
validate() {
  local report
  report=$(kubernetes-validate --strict "$1" 2>&1) && ! grep -q WARN <<<"$report" && return
  echo "$report" >&2
  return 1
}

while read -r kustomization; do
  kubectl kustomize "$(dirname "$kustomization")" >"$built"
  validate "$built" || fail "$kustomization is not valid"
  echo "$kustomization: $(grep -c '^kind:' "$built") valid objects"
done < <(find k8s -name kustomization.yaml | sort)

kubectl kustomize k8s >"$built"
for typo in 's|readinessProbe|readynessProbe|' 's|policy/v1|policy/v9|'; do
  sed "$typo" "$built" >"$scratch/typo.yaml"
  ! validate "$scratch/typo.yaml" 2>/dev/null || fail "The validator lets $typo through"
done

drain=$(sed -n 's/^ *SKAK_DRAIN: \([0-9]*\)s$/\1/p' "$built")
grace=$(sed -n 's/^ *terminationGracePeriodSeconds: //p' "$built")
finishing=$(sed -n 's/^const SHUTDOWN_GRACE_SECONDS: u64 = \([0-9]*\);/\1/p' src/http/server.rs)
((${grace:?} > ${drain:?} + ${finishing:?})) || fail "A pod would be killed before it has drained and finished"

# Each setting that the binary has must get from .env to the container, but for the two that the file fixes.
cp compose.yaml "$scratch"
settings=$("${CARGO_TARGET_DIR:-target}/debug/skak" --help | grep -oE 'SKAK_[A-Z_]+' | sort -u | grep -vxE 'SKAK_(LISTEN|STORE)')
for setting in $settings; do
  echo "$setting=given" >>"$scratch/.env"
done
passed=$(env -i PATH="$PATH" docker-compose --project-directory "$scratch" config | sed -n 's/^ *\(SKAK_.*\): given$/\1/p' | sort)
diff <(echo "${settings:?}") <(echo "$passed") || fail "compose.yaml drops a setting"
echo "compose.yaml: valid, and passes on $(wc -l <<<"$passed") settings"
