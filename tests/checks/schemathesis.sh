#!/usr/bin/env bash
# Requests generated from the OpenAPI document meet no 500, and no reply that it doesn't describe.
set -euo pipefail
source tests/tools.sh
source tests/servers.sh
need_python_tools
start_skak SKAK_LOG=warn

root=$PWD
# It leaves its caches where it runs.
cd "$scratch"
# The streams never end, and have tests of their own.
SCHEMATHESIS_HOOKS="$root/tests/checks/schemathesis_hooks.py" schemathesis run "$root/openapi/openapi.json" \
  --url "$SKAK_URL" --header "Authorization: Bearer $SKAK_KEY" --exclude-tag Following \
  --seed "${SEED:-1}" --phases examples,fuzzing --max-examples "${EXAMPLES:-15}" --generation-database none \
  --suppress-health-check all --request-timeout 70 --checks not_a_server_error,status_code_conformance \
  --checks content_type_conformance,response_headers_conformance,response_schema_conformance

# Guards against a run that only ever met 401 and 404.
metrics=$(curl -fsS "$SKAK_URL/metrics")
for operation in accept_draw accept_takeback ask_to_resume claim_draw delete_game import_games make_move make_ruling; do
  grep -q "^skak_http_requests_total{operation=\"$operation\",status=\"20" <<<"$metrics" ||
    { echo "No request to $operation succeeded" >&2; exit 1; }
done
