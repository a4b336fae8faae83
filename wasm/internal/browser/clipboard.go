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
		return errors.New("this page has no access to the clipboard")
	}
	_, err := Await(clipboard.Call("writeText", text))
	return err
}
