//go:build js

package browser

import (
	"errors"
	"syscall/js"
)

// Await blocks until a promise settles.
func Await(promise js.Value) (js.Value, error) {
	var (
		value   js.Value
		err     error
		settled = make(chan struct{})
	)
	resolve := Callback(func(result js.Value) { value = result; close(settled) })
	reject := Callback(func(reason js.Value) { err = errorOf(reason); close(settled) })
	defer resolve.Release()
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

// Try calls f, and returns what JavaScript throws meanwhile as an error.
func Try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errorOf(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

func errorOf(reason js.Value) error {
	return errors.New(js.Global().Call("String", reason).String())
}

// Callback wraps f as a JavaScript function of one argument. Release it when done.
func Callback(f func(argument js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		f(append(arguments, js.Undefined())[0])
		return nil
	})
}

// Listen calls handle for each event of a type on the target, until stop is called.
// It listens in the capture phase, so it also hears events that do not bubble.
func Listen(target js.Value, eventType string, handle func(event js.Value)) (stop func()) {
	listener := Callback(handle)
	target.Call("addEventListener", eventType, listener, true)
	return func() {
		target.Call("removeEventListener", eventType, listener, true)
		listener.Release()
	}
}

// Bytes copies an ArrayBuffer or a Uint8Array into Go.
func Bytes(buffer js.Value) []byte {
	array := js.Global().Get("Uint8Array").New(buffer)
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Uint8Array copies bytes into JavaScript.
func Uint8Array(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
