#!/usr/bin/env bash
# Runs the built site and Worker in wrangler's local runtime: loopback, offline.
# Usage: wrangler-dev.sh PORT DATA_FOLDER [WRANGLER_ARG...]
# It prints "Ready on ADDRESS" once it listens. Port 0 picks a free one.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

port=$1 data=$2
shift 2
export WRANGLER_LOG_PATH=$data/logs WRANGLER_REGISTRY_PATH=$data/registry
exec node_modules/.bin/wrangler dev --config wrangler.toml "$TOCS_BUILD/worker/index.js" --assets "$TOCS_BUILD/site" \
  --local --ip 127.0.0.1 --port "$port" --inspector-ip 127.0.0.1 --inspector-port 0 \
  --persist-to "$data" --show-interactive-dev-session=false "$@"
