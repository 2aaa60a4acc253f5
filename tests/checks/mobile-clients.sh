#!/usr/bin/env bash
# openapi-generator makes Kotlin, Swift, Dart and TypeScript clients, with validation on and no hand edits.
# TypeScript's plays a game, and Kotlin's and Dart's models read its replies. Swift's isn't compiled.
set -euo pipefail
source tests/tools.sh
source tests/servers.sh
need_python_tools
need_program java default-jre-headless
need_program npm npm node
need_conda_program kotlinc kotlin || skip "it needs Kotlin"
need_conda_program ktlint ktlint || skip "it needs ktlint"
need_conda_program dart dart-sdk || skip "it needs Dart"
# conda-forge's package leaves out a file that Dart's analyzer reads.
[ ! -d "$tools/dart-sdk" ] || dart --version | cut -d ' ' -f 4 >"$tools/dart-sdk/version"
jackson=$(printf '/usr/share/java/jackson-%s.jar:' core annotations databind)
[ -f "${jackson%%:*}" ] || install_package libjackson2-databind-java jackson-databind jackson-databind

generate() {
  openapi-generator-cli generate --input-spec openapi/openapi.json --generator-name "$1" --output "$scratch/$1" \
    "${@:2}" >"$scratch/generator.log" 2>&1 || { cat "$scratch/generator.log" >&2; return 1; }
}
generate kotlin --additional-properties serializationLibrary=jackson
generate swift6
generate dart
generate typescript-fetch

JAVA_HOME=${JAVA_HOME:-$(dirname "$(dirname "$(realpath "$(command -v java)")")")}
export JAVA_HOME

start_skak SKAK_LOG=warn
cp tests/clients/*.{json,ts,kt,dart} "$scratch"
(
  cd "$scratch"
  mkdir replies kotlin-echoes dart-echoes
  npm ci --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error
  npx biome ci --error-on-warnings play.ts
  npx tsc --strict --target es2022 --module commonjs --esModuleInterop --outDir built play.ts
  echo '{"type": "commonjs"}' >built/package.json
  REPLIES=replies node built/play.js

  # These two look for their files under CONDA_PREFIX.
  CONDA_PREFIX="$tools/ktlint" ktlint Echo.kt
  CONDA_PREFIX="$tools/kotlin" kotlinc -Werror -classpath "$jackson" -include-runtime -d echo.jar \
    Echo.kt kotlin/src/main/kotlin/org/openapitools/client/models
  java -classpath "${jackson}echo.jar" EchoKt replies kotlin-echoes

  # The generated library, less the parts that need an HTTP package.
  sed -E "/^(import 'package:(http|intl|meta)|part '(api\/|auth\/|api_client|api_exception)|var defaultApiClient)/d
    s#package:collection/collection.dart#../../stand_ins.dart#" dart/lib/api.dart >dart/lib/models.dart
  rm dart/lib/api.dart
  dart --suppress-analytics format --output none --set-exit-if-changed ./*.dart
  dart --suppress-analytics analyze --fatal-infos ./*.dart
  dart --enable-asserts echo.dart replies dart-echoes
)
python3 tests/clients/verify.py "$scratch"
