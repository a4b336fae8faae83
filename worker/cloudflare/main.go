//go:build js && wasm

// Command cloudflare is the Worker as Cloudflare runs it: the handler of
// package worker on that platform's fetch, static assets and D1.
package main

import (
	"tocs/worker"
	"tocs/worker/internal/workers"
)

func main() {
	workers.Serve(worker.New(worker.Platform{
		Getenv:   workers.Getenv,
		Upstream: workers.Internet(),
		Assets:   workers.Service("ASSETS"),
		Database: workers.D1("DB"),
	}))
}
