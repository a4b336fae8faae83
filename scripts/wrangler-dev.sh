#!/usr/bin/env bash
# Runs the built site and Worker in wrangler's local runtime: loopback, offline.
# Usage: wrangler-dev.sh PORT DATA_FOLDER [--env-file FILE] [--var NAME:VALUE]...
# It prints "Ready on ADDRESS" once it listens. Port 0 picks a free one.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

export WRANGLER_LOG_PATH=$2/logs
# Node 20 cannot run TypeScript itself.
program=$(node_modules/.bin/esbuild --log-level=warning scripts/runtime.ts)
exec node --input-type=module --eval "$program" -- "$TOCS_BUILD" "$@"
