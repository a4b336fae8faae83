package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func source(index string) fstest.MapFS {
	return fstest.MapFS{"index.html": {Data: []byte(index)}, "static/img/icon.svg": {Data: []byte("<svg/>")}}
}

func TestPageLinksAssetsByTheirContent(t *testing.T) {
	site, err := assemble(source("<head>\n{{js}} {{css}} {{wasm}} {{wasm_bytes}}"), compiled{wasm: []byte("wasm"), js: []byte("js"), css: []byte("css")}, false)
	if err != nil {
		t.Fatal(err)
	}
	head, links, _ := strings.Cut(string(site["index.html"]), "\n")
	names := strings.Fields(links)
	got := string(site[names[0]]) + string(site[names[1]]) + string(site[names[2]]) + names[3] + string(site["img/icon.svg"])
	if got != "jscsswasm4<svg/>" || !strings.Contains(head, "default-src 'none'") {
		t.Errorf("the page %q leads to %q", site["index.html"], got)
	}
	if site.addAsset("js", []byte("other")) == names[0] {
		t.Error("other content has the same name")
	}
}

func TestUnknownPlaceholderIsAnError(t *testing.T) {
	if _, err := assemble(source("<head>{{script}}"), compiled{}, false); err == nil || !strings.Contains(err.Error(), "{{script}}") {
		t.Errorf("got %v", err)
	}
}

func TestWritingRemovesStaleFiles(t *testing.T) {
	dir := t.TempDir()
	for _, files := range []folder{{"assets/old.js": nil}, {"assets/new.js": nil}} {
		if err := files.writeTo(dir); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := os.ReadDir(filepath.Join(dir, "assets")); len(left) != 1 || left[0].Name() != "new.js" {
		t.Errorf("got %v", left)
	}
}
