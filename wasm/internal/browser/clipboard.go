//go:build js

package browser

import (
	"errors"
	"syscall/js"
)

// Copy puts text on the clipboard, and blocks until it is there. Browsers allow it only just after a click.
func Copy(text string) error {
	clipboard := js.Global().Get("navigator").Get("clipboard")
	if !clipboard.Truthy() {
		return copyByCommand(text)
	}
	_, err := Await(clipboard.Call("writeText", text))
	return err
}

// copyByCommand serves a page on plain http, which has no navigator.clipboard.
func copyByCommand(text string) error {
	written := false
	defer Listen(document(), "copy", func(event js.Value) {
		event.Get("clipboardData").Call("setData", "text/plain", text)
		event.Call("preventDefault")
		written = true
	})()
	if !document().Call("execCommand", "copy").Truthy() || !written {
		return errors.New("this page has no access to the clipboard")
	}
	return nil
}
