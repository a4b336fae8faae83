#!/usr/bin/env bash
# Runs a Go wasm test binary under Node, for `go test -exec`. Go's wasm runtime
# has 8 KB for arguments and environment together, so most variables are dropped.
exec env -i PATH="$(dirname "$(command -v node)"):/usr/bin:/bin" TMPDIR="${TMPDIR:-/tmp}" \
  RAPID_SEED="${RAPID_SEED:-1}" RAPID_NOFAILFILE=true \
  "$(go env GOROOT)/lib/wasm/go_js_wasm_exec" "$@"
