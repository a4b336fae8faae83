#!/usr/bin/env bash
# Opt-in test with a real model: SmolLM2-135M-Instruct on llama.cpp's server.
#
#   run.sh serve                 set up and serve the model until interrupted
#   run.sh test [RUN FLAGS...]   also run an episode, and check that it finishes
#
# The first use downloads about 270 MB of weights and, unless llama-server is on
# the PATH, installs it from conda-forge with micromamba.
# Settings: REALMODEL_DIR, REALMODEL_PORT, REALMODEL_THREADS, REALMODEL_RECORD.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
dir=${REALMODEL_DIR:-$root/.tools/realmodel}
model=HuggingFaceTB/SmolLM2-135M-Instruct
PATH=$PATH:$dir/env/bin

fail() {
	echo "realmodel: $*" >&2
	exit 1
}

install_server() {
	command -v llama-server >/dev/null && return
	command -v micromamba >/dev/null || fail "install llama.cpp, so that llama-server is on the PATH, or micromamba"
	micromamba create -y -p "$dir/env" -c conda-forge 'llama.cpp=*=cpu*' >&2
}

fetch_model() {
	[[ -f $dir/model.gguf ]] && return
	mkdir -p "$dir/hf"
	for file in config.json tokenizer.json tokenizer_config.json model.safetensors; do
		[[ -f $dir/hf/$file ]] && continue
		curl -fsSL -o "$dir/hf/partial" "https://huggingface.co/$model/resolve/main/$file"
		mv "$dir/hf/partial" "$dir/hf/$file"
	done
	python3 -m venv "$dir/venv"
	"$dir/venv/bin/pip" -q install gguf==0.19.0
	"$dir/venv/bin/python" "$root/tools/realmodel/to_gguf.py" "$dir/hf" "$dir/partial.gguf"
	mv "$dir/partial.gguf" "$dir/model.gguf"
}

start_server() {
	local port=${REALMODEL_PORT:-$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')}
	llama-server --model "$dir/model.gguf" --alias "$model" --host 127.0.0.1 --port "$port" \
		--threads "${REALMODEL_THREADS:-1}" --ctx-size 8192 --parallel 1 --seed 1 >"$dir/server.log" 2>&1 &
	server=$!
	trap 'kill "$server" 2>/dev/null' EXIT
	url=http://127.0.0.1:$port
	until curl -fs -o /dev/null "$url/health"; do
		kill -0 "$server" 2>/dev/null || fail "llama-server did not start; see $dir/server.log"
		sleep 1
	done
	echo "Ready on $url/v1"
}

run_episode() {
	local record=${REALMODEL_RECORD:-$dir/record-$(date +%Y%m%d-%H%M%S).json}
	(cd "$root" && go build -o "$dir/tocs" ./cmd/tocs)
	"$dir/tocs" run --agent llm --provider openai-compatible --base-url "$url/v1" --model "$model" \
		--seed 42 --complexity small --budget 6 --max-output 160 --output "$record" "$@"
	python3 - "$record" <<-'PYTHON'
		import json, sys
		record = json.load(open(sys.argv[1], encoding="utf-8"))
		assert record["status"] in ("done", "out_of_budget"), record["status"]
		for event in record["events"]:
		    assert event["reply"]["usage"]["input_tokens"] > 0, "a step has no token count"
		    assert event.get("observation") is not None or event.get("belief") or event.get("problem"), "a step does not explain itself"
		print(f"The run finished after {len(record['events'])} calls. Its record is {sys.argv[1]}")
	PYTHON
}

command=${1:-}
[[ $command == serve || $command == test ]] || fail "usage: run.sh serve | test [flags of tocs run]"
shift
mkdir -p "$dir"
install_server
fetch_model
start_server
if [[ $command == serve ]]; then
	wait "$server"
else
	run_episode "$@"
fi
