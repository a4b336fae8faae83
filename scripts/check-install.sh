#!/usr/bin/env bash
# Installs tocs as a user would, from a clone of the last commit and from an
# archive. Outside the checkout, each must serve the playground and score a run.
# The clone borrows this checkout's npm packages and the site's compiled programs.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/tools.sh
. scripts/tools.sh

need_node_modules
checkout=$PWD host=$(host_target) scratch=$(mktemp -d) server=""
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
cd "$scratch"

git clone -q --depth 1 "file://$checkout" "my clone"
ln -s "$checkout/node_modules" "my clone/node_modules"
touch -r "$checkout/package-lock.json" "my clone/package-lock.json" # or npm would install again
mkdir "my clone/build"
[ ! -d "$TOCS_BUILD/cache" ] || cp -R "$TOCS_BUILD/cache" "my clone/build/"
unset TOCS_BUILD
ln -s "my clone/build.sh" link

# expect TEXT COMMAND... fails unless the command passes and prints the text.
expect() {
  local text=$1
  shift
  "$@" >output || die "this failed: $*"
  grep -qaF -- "$text" output || die "no \"$text\" in the output of: $*"
}

get() { curl -fsS --noproxy '*' --compressed "$@"; }

# start_server TOCS sets server to its process id, and site to its address.
start_server() {
  rm -rf data ready
  mkfifo ready
  "$1" serve --addr 127.0.0.1:0 --data data >ready &
  server=$!
  read -r _ _ site <ready || die "tocs serve did not start"
}

try() {
  local tocs=$1 site id
  expect "version $(git -C "my clone" describe --tags --always) " "$tocs" --version
  "$tocs" run --seed 42 --agent oracle --output run.json >/dev/null
  start_server "$tocs"
  expect "Theory of Code Space" get "$site/"
  expect application/wasm get -o /dev/null -w '%{content_type}' "$site/$(sed -n 's/.*data-wasm="\([^"]*\)".*/\1/p' output)"
  expect delete_token get --data-binary @run.json "$site/api/runs"
  id=$(cut -d '"' -f 4 output)
  expect "The oracle agent explores" get "$site/r/$id"
  get -o shared.json "$site/api/runs/$id"
  expect '"dependency_f1":1,' "$tocs" score shared.json --json
  kill "$server"
  wait "$server" || die "tocs serve did not stop cleanly"
  server=""
}

expect "export PATH=" ./link install "my bin"
try "my bin/tocs"

./link dist "$host" >/dev/null
tar -xzf "my clone/dist/tocs-$host.tar.gz"
expect "SQLite" cat "tocs-$host/LICENSE" "tocs-$host/NOTICES.txt"
try "tocs-$host/tocs"
echo "tocs serves and scores, from a clone and from an archive."
