//go:build js

package browser

import "syscall/js"

// Yield blocks until the browser has had a turn to paint and to handle input.
// It sends a message, since a timer is held back to once a second in a hidden tab.
func Yield() {
	channel, arrived := js.Global().Get("MessageChannel").New(), make(chan struct{})
	channel.Get("port1").Set("onmessage", once(func() { close(arrived) }))
	channel.Get("port2").Call("postMessage", nil)
	<-arrived
	channel.Get("port1").Call("close")
}
