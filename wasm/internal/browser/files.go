//go:build js

package browser

import (
	"syscall/js"
	"time"

	"tocs/wasm/internal/app"
)

// Download saves data as a file on the visitor's machine.
func Download(name, mediaType string, data []byte) {
	blob := js.Global().Get("Blob").New([]any{Uint8Array(data)}, map[string]any{"type": mediaType})
	address := js.Global().Get("URL").Call("createObjectURL", blob)
	anchor := document().Call("createElement", "a")
	anchor.Set("href", address)
	anchor.Set("download", name)
	anchor.Call("click")
	After(time.Minute, func() { js.Global().Get("URL").Call("revokeObjectURL", address) })
}

// files wraps a FileList.
func files(list js.Value) []app.File {
	if !list.Truthy() {
		return nil
	}
	wrapped := make([]app.File, list.Length())
	for i := range wrapped {
		file := list.Index(i)
		name := file.Get("name")
		if inFolder := file.Get("webkitRelativePath"); inFolder.Truthy() {
			name = inFolder
		}
		wrapped[i] = app.File{Name: name.String(), Size: int64(file.Get("size").Float()), Read: func() ([]byte, error) {
			buffer, err := Await(file.Call("arrayBuffer"))
			if err != nil {
				return nil, err
			}
			return Bytes(buffer), nil
		}}
	}
	return wrapped
}
