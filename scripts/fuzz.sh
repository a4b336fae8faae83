#!/usr/bin/env bash
# Runs each fuzz target whose PACKAGE:NAME matches PATTERN, and prints a line for each.
# Usage: fuzz.sh [DURATION [PATTERN]]
# FUZZ_JOBS targets run at once, on one core each. Logs go to the build folder.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

export duration=${1:-10m} logs=$TOCS_BUILD/fuzz
mkdir -p "$logs"

fuzz_one() {
  local package=${1%:*} name=${1#*:} log=$logs/${1//[\/:]/-}.log
  # By default Go spends a minute on shrinking each new input, and large seeds then leave no time to fuzz.
  if go test "./$package" -vet=off -run '^$' -fuzz "^$name\$" -fuzztime "$duration" -fuzzminimizetime 20x -parallel 1 >"$log" 2>&1; then
    echo "ok    $1 $(grep -o 'execs: [0-9]*' "$log" | tail -1)"
  else
    echo "FAIL  $1: see $log"
    return 1
  fi
}
export -f fuzz_one

targets=$(git grep -o '^func Fuzz[A-Za-z0-9]*' -- '*_test.go' | sed 's|/[^/]*:func |:|' | grep -E -- "${2:-.}") ||
  die "no fuzz target matches \"${2:-}\""
# shellcheck disable=SC2016 # the inner shell expands it
echo "$targets" | xargs -n 1 -P "${FUZZ_JOBS:-$(getconf _NPROCESSORS_ONLN)}" bash -c 'fuzz_one "$1"' -
