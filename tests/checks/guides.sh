#!/usr/bin/env bash
# Runs the guides' examples against the real binary.
set -euo pipefail
source tests/servers.sh

WEBHOOK_PORT=$(free_port)
export WEBHOOK_PORT WEBHOOK_SECRET=whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3
start_skak SKAK_WEBHOOKS="club,$WEBHOOK_SECRET,http://127.0.0.1:$WEBHOOK_PORT/"
python3 tests/checks/guides.py
