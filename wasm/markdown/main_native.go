//go:build !js

package main

// main exists so that `go build ./...` works for any target.
func main() { panic("this program runs in a browser") }
