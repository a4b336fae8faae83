//go:build !js

package main

import (
	"fmt"
	"os"
)

// main exists so that `go build ./...` works for any target.
func main() {
	fmt.Fprintln(os.Stderr, "this program runs in a browser: use ./build.sh serve")
	os.Exit(2)
}
