//go:build js

package main

import (
	"syscall/js"

	"tocs/wasm/markdown/internal/render"
)

func main() {
	js.Global().Get("tocs").Set("markdown", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		return render.HTML(arguments[0].String())
	}))
	select {}
}
