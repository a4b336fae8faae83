package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// compiled holds the three files that index.html loads.
type compiled struct{ wasm, js, css []byte }

// assemble lays out the site from source, which holds index.html and,
// optionally, static/.
func assemble(source fs.FS, app compiled) (folder, error) {
	site := folder{"_headers": []byte(headers())}
	if err := site.addAll(source, "static"); err != nil {
		return nil, err
	}
	shell, err := fs.ReadFile(source, "index.html")
	if err != nil {
		return nil, err
	}
	page := strings.NewReplacer(
		"{{js}}", site.addAsset("js", app.js),
		"{{css}}", site.addAsset("css", app.css),
		"{{wasm}}", site.addAsset("wasm", app.wasm),
		"{{wasm_bytes}}", strconv.Itoa(len(app.wasm)),
	).Replace(string(shell))
	if unknown := regexp.MustCompile(`{{\w+}}`).FindString(page); unknown != "" {
		return nil, fmt.Errorf("index.html: unknown placeholder %s: use {{js}}, {{css}}, {{wasm}} or {{wasm_bytes}}", unknown)
	}
	if !strings.Contains(page, "<head>") {
		return nil, errors.New("index.html: no <head> to put the Content-Security-Policy in")
	}
	// The page carries its own policy, since most static hosts ignore _headers.
	meta := `<head><meta http-equiv="Content-Security-Policy" content="` + policy() + `">`
	site["index.html"] = []byte(strings.Replace(page, "<head>", meta, 1))
	return site, nil
}

// addAsset stores content under a name made from its hash, and returns the name.
func (f folder) addAsset(extension string, content []byte) string {
	sum := sha256.Sum256(content)
	name := fmt.Sprintf("assets/app-%x.%s", sum[:6], extension)
	f[name] = content
	return name
}
