#!/usr/bin/env bash
# Correspondence chess with curl and jq: see correspondence.md.
set -euo pipefail

games="${SKAK_URL:-http://localhost:8080}/v1/games"

# call CREDENTIAL CURL_ARGUMENT...: prints the reply, or says why it was refused.
# Every attempt carries the same key, so a retry never acts twice.
call() {
  local credential=$1 key reply status=0
  shift
  key=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  reply=$(mktemp)
  curl --silent --fail-with-body --retry 5 --retry-connrefused --max-time 70 --output "$reply" \
    --header "Authorization:${credential:+ Bearer $credential}" --header "Idempotency-Key: $key" "$@" || status=$?
  if [ "$status" = 0 ]; then
    cat "$reply"
  else
    jq -er .detail "$reply" >&2 || echo "curl failed with status $status" >&2
  fi
  rm "$reply"
  return "$status"
}

look() { call "" "$games/${GAME:?}${1:-}"; }
act() { call "${TOKEN:?}" "$games/${GAME:?}/$1" --data "${2:-}" | jq -r '.events[].text'; }

case "${1:-}" in
  new)
    call "${SKAK_KEY:-}" "$games" --data '{"time_control": "10/50d", "leave": "30d"}' |
      jq -r '.game.id as $id | .tokens | to_entries[] | "\(.key): export GAME=\($id) TOKEN=\(.value)"'
    ;;
  board) look /board.txt ;;
  pgn) look /pgn ;;
  move) act moves "$(jq -n --arg move "${2:?Name a move}" '{move: $move}')" ;;
  if)
    shift
    call "${TOKEN:?}" "$games/${GAME:?}/conditional-moves" --request PUT \
      --data "$(jq -n '{lines: $ARGS.positional | map(split(" "))}' --args "$@")" | jq -r '.lines[] | join(" ")'
    ;;
  wait)
    game=$(look)
    until jq -e --arg me "${2:?Name your colour}" '.outcome or .turn == $me' <<<"$game" >/dev/null; do
      game=$(look "?after=$(jq .version <<<"$game")&wait=60s")
    done
    jq -r '.outcome.text // "Your move, after \(.last_move.san // "no moves")."' <<<"$game"
    ;;
  resign | draw/* | leave/*) act "$1" ;;
  *)
    echo "usage: $0 new | board | pgn | move MOVE | if LINE... | wait COLOUR | resign | draw/offer | leave/start" >&2
    exit 2
    ;;
esac
