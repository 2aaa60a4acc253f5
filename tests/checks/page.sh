#!/usr/bin/env bash
# Type-checks and lints the page, and then plays in it with Chromium, Firefox and WebKit.
# Arguments go to `node --test`.
set -euo pipefail
source tests/tools.sh
need_program npm npm node
need_program redis-server redis-server redis
if [ -z "${SKAK_TEST_CHROMIUM:-}" ]; then
  need_program chromium
  SKAK_TEST_CHROMIUM=$(command -v chromium)
fi
need_program firefox-esr
need_program WebKitWebDriver webkit2gtk-driver
need_program xvfb-run xvfb
need_program xauth
need_conda_program geckodriver geckodriver || skip "it needs geckodriver"
SKAK_TEST_FIREFOX=$(command -v firefox-esr)
export SKAK_TEST_CHROMIUM SKAK_TEST_FIREFOX SKAK_BINARY
SKAK_BINARY=$(realpath "${CARGO_TARGET_DIR:-target}/debug/skak")

cd tests/page
npm ci --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error
PATH="$PWD/node_modules/.bin:$PATH"

openapi-typescript ../../openapi/openapi.json --output "$tools/page/api.d.ts" >/dev/null
echo "export type WordId = $(sed -nE 's/^page_([a-z_]+) =.*/| "\1"/p' ../../src/locales/en.ftl);" >"$tools/page/words.d.ts"
tsc --project ../../src/page
(cd ../../src/page && biome ci --error-on-warnings)
biome ci --error-on-warnings

node --test --test-reporter=spec --test-concurrency=1 "$@" ./*.test.js
