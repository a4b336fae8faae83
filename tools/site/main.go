// Command site builds the static site into OUT/site and the Worker into
// OUT/worker. build.sh runs it from the root of the checkout.
//
// Assets are named after their content and linked by relative URLs, so they can
// be cached for ever and served under any path. Only files that changed are
// written, and Go's build cache skips the work for the rest.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	out := flag.String("out", "build", "output `folder`")
	flag.Parse()
	if err := build(*out); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func build(out string) error {
	cache := filepath.Join(out, "cache")
	site, err := buildSite(cache)
	if err != nil {
		return err
	}
	worker, err := buildWorker(cache)
	if err != nil {
		return err
	}
	if err := site.writeTo(filepath.Join(out, "site")); err != nil {
		return err
	}
	return worker.writeTo(filepath.Join(out, "worker"))
}

func buildSite(cache string) (folder, error) {
	var app compiled
	var err error
	if app.wasm, err = compileWasm("./wasm", cache); err != nil {
		return nil, err
	}
	if app.js, err = bundleWithGo("./site/main.ts", "--format=iife"); err != nil {
		return nil, err
	}
	if app.css, err = esbuild("", "site/style.css", "--loader:.svg=dataurl", "--loader:.png=dataurl"); err != nil {
		return nil, err
	}
	return assemble(os.DirFS("site"), app)
}

func buildWorker(cache string) (folder, error) {
	wasm, err := compileWasm("./worker/cloudflare", cache)
	if err != nil {
		return nil, err
	}
	js, err := bundleWithGo("./worker/cloudflare/entry.ts", "--format=esm", "--external:*.wasm")
	return folder{"index.js": js, "worker.wasm": wasm}, err
}
