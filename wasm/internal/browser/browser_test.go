//go:build js

package browser

import (
	"context"
	"errors"
	"io"
	"strings"
	"syscall/js"
	"testing"
)

func TestAwaitAndTryTurnFailuresIntoErrors(t *testing.T) {
	promise := js.Global().Get("Promise")
	if value, err := Await(promise.Call("resolve", 7)); err != nil || value.Int() != 7 {
		t.Errorf("a resolved promise gives %v, %v", value, err)
	}
	if _, err := Await(promise.Call("reject", "no")); err == nil || err.Error() != "no" {
		t.Errorf("a rejected promise gives %v", err)
	}
	if err := Try(func() { js.Global().Get("JSON").Call("parse", "{") }); err == nil || !strings.Contains(err.Error(), "SyntaxError") {
		t.Errorf("a throw gives %v", err)
	}
}

func TestFetchReadsABodyAndObeysItsContext(t *testing.T) {
	request := Request{URL: "data:text/plain,hello"}
	response, err := Fetch(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if string(body) != "hello" || err != nil || response.Status != 200 || response.Header("Content-Type") != "text/plain" {
		t.Errorf("got %d %q, %v", response.Status, body, err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Fetch(ended, request); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives %v", err)
	}
}

func TestStorageWorksOrSaysWhyNot(t *testing.T) {
	if err := Storage("absent").Set("key", "value"); err == nil || Storage("absent").Get("key") != "" {
		t.Error("a store that does not exist took a value")
	}
	js.Global().Call("eval", `globalThis.store = Object.assign(new Map, {getItem: Map.prototype.get, setItem: Map.prototype.set, removeItem: Map.prototype.delete})`)
	store := Storage("store")
	if err := store.Set("key", "value"); err != nil || store.Get("key") != "value" || store.Delete("key") != nil || store.Get("key") != "" {
		t.Errorf("a value was not kept, then deleted: %v", err)
	}
}
