//go:build js

package browser

import (
	"syscall/js"
	"time"
)

// After calls f once the delay has passed, unless cancel is called first.
func After(delay time.Duration, f func()) (cancel func()) {
	callback := once(f)
	timer := js.Global().Call("setTimeout", callback, delay.Milliseconds())
	return func() {
		js.Global().Call("clearTimeout", timer)
		callback.Release()
	}
}

// afterFrames calls f before the nth paint from now.
func afterFrames(n int, f func()) {
	if n == 0 {
		f()
		return
	}
	js.Global().Call("requestAnimationFrame", once(func() { afterFrames(n-1, f) }))
}

// Media returns the live result of a media query, such as "(prefers-color-scheme: dark)".
func Media(query string) js.Value { return js.Global().Call("matchMedia", query) }

// ReducedMotion reports whether the visitor has asked for less animation.
func ReducedMotion() bool { return Media("(prefers-reduced-motion: reduce)").Get("matches").Bool() }

// once wraps f as a JavaScript function that releases itself when called.
func once(f func()) js.Func {
	var callback js.Func
	callback = Callback(func(js.Value) {
		callback.Release()
		f()
	})
	return callback
}
