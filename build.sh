#!/usr/bin/env bash
# Builds, serves, tests and ships the playground. It needs Go, Node and Python,
# and installs the rest inside the checkout.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: ./build.sh COMMAND

  serve            build, then run the site and the Worker on this machine
  build            build the site and the Worker
  test [PART...]   run the tests; parts: go wasm worker browser, and if named: race sdk
  fuzz [TIME [RE]] run each fuzz target, or those that match, for TIME (default 10m)
  e2e [ARG...]     build, then run Playwright with these arguments
  lint [PART...]   run the linters; parts: go web python shell
  bench [PART...]  run the benchmarks; parts: go worker browser
  dist             put the static site in dist/site, and in an archive beside it
  deploy [ARG...]  build, then run `wrangler deploy` with these arguments

Environment:
  PORT        the port for serve (default 8787; 0 picks a free one)
  TOCS_BUILD  the output folder (default build/ in the checkout)
  CHROMIUM    the browser for tests (default: Chromium or Chrome on the PATH)
TEXT
}

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/scripts/common.sh"
# shellcheck source=scripts/install.sh
. scripts/install.sh
# shellcheck source=scripts/check.sh
. scripts/check.sh

build() {
  need_node_modules
  go run ./tools/site -out "$TOCS_BUILD"
}

serve() {
  build
  exec scripts/wrangler-dev.sh "${PORT:-8787}" "$TOCS_BUILD/data"
}

dist() {
  need_node_modules
  go run ./tools/site -out "$TOCS_BUILD" -static dist/site
  tar -czf dist/tocs-site.tar.gz -C dist site
  echo "$PWD/dist/site"
}

deploy() {
  build
  node_modules/.bin/wrangler deploy --config wrangler.toml "$TOCS_BUILD/worker/index.js" --assets "$TOCS_BUILD/site" "$@"
}

command=${1:-}
[ $# -eq 0 ] || shift
case $command in
  serve | build | dist | deploy | e2e) "$command" "$@" ;;
  test) run_parts test "go wasm worker browser" "$@" ;;
  lint) run_parts lint "go web python shell" "$@" ;;
  bench) run_parts bench "go worker browser" "$@" ;;
  fuzz) scripts/fuzz.sh "$@" ;;
  help | -h | --help) usage ;;
  *)
    [ -z "$command" ] || echo "build.sh: unknown command \"$command\"" >&2
    usage >&2
    exit 2
    ;;
esac
