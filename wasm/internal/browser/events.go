//go:build js

package browser

import (
	"slices"
	"strconv"
	"syscall/js"

	"tocs/wasm/internal/app"
)

// forwardEvents passes the document's events to the app.
func (h *host) forwardEvents(a *app.App) {
	for _, eventType := range app.EventTypes() {
		Listen(h.root, eventType, func(event js.Value) { dispatch(a, eventType, event) })
	}
	for _, eventType := range []string{"dragover", "drop"} {
		Listen(js.Global(), eventType, func(event js.Value) {
			// This accepts a drop, and keeps one that misses the zone from leaving the page for the file.
			if h.root.Call("querySelector", "[data-on-drop]").Truthy() {
				event.Call("preventDefault")
			}
		})
	}
	Listen(h.root, "pointerdown", func(event js.Value) {
		if target := event.Get("target"); text(target.Get("type")) == "range" && !event.Get("button").Truthy() {
			h.held = target
			a.SetDragging(true)
		}
	})
	for _, eventType := range []string{"pointerup", "pointercancel"} {
		Listen(js.Global(), eventType, func(js.Value) {
			if h.held.Truthy() {
				h.held = js.Undefined()
				a.SetDragging(false)
			}
		})
	}
}

func dispatch(a *app.App, eventType string, event js.Value) {
	attribute := "data-on-" + eventType
	element := event.Get("target").Call("closest", "["+attribute+"]")
	if !element.Truthy() {
		return
	}
	isLink := eventType == "click" && element.Get("tagName").String() == "A"
	if isLink && slices.ContainsFunc([]string{"ctrlKey", "metaKey", "shiftKey"}, func(key string) bool { return event.Get(key).Truthy() }) {
		return // the visitor wants a new tab
	}
	if isLink || eventType == "submit" || eventType == "drop" {
		event.Call("preventDefault")
	}
	detail := app.Event{
		Value: text(element.Get("value")), Checked: element.Get("checked").Truthy(),
		Key: text(event.Get("key")), Files: files(element.Get("files")),
	}
	if eventType == "drop" {
		detail.Files = dropped(event.Get("dataTransfer"))
	}
	if eventType == "change" && len(detail.Files) > 0 {
		element.Set("value", "") // so that the same file can be picked again
	}
	if handler, err := strconv.Atoi(element.Call("getAttribute", attribute).String()); err == nil {
		a.Dispatch(handler, detail)
	}
}

func text(value js.Value) string {
	if value.Type() != js.TypeString {
		return ""
	}
	return value.String()
}
