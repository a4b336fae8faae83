//go:build js

package browser

import (
	"runtime/debug"
	"slices"
	"strconv"
	"syscall/js"
	"time"

	"tocs/wasm/internal/app"
)

// Widget is the browser's side of an app.Widget.
type Widget interface {
	// Update is given the widget's props after every redraw.
	Update(props any)
	// Destroy is called once the widget's element has left the screen.
	Destroy()
}

// WidgetKinds maps each kind of widget to the function that starts one in an element.
type WidgetKinds map[string]func(element js.Value) Widget

// Run shows the app in the element #app, and never returns.
func Run(routes []app.Route, kinds WidgetKinds) {
	// The collector shares the page's one thread, so it runs seldom until memory gets short.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
	h := &host{root: document().Call("getElementById", "app"), kinds: kinds, mounted: map[string]mounted{}, cancelRewrite: func() {}}
	a := app.New(h, routes)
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
	load := func(js.Value) {
		h.cancelRewrite()
		location := js.Global().Get("location")
		a.Load(location.Get("search").String() + location.Get("hash").String())
	}
	Listen(js.Global(), "popstate", load)
	load(js.Undefined())
	select {}
}

// Library returns a JavaScript library or function that site/main.ts hands over.
func Library(name string) js.Value { return js.Global().Get("tocs").Get(name) }

func document() js.Value { return js.Global().Get("document") }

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

// host implements app.Host.
type host struct {
	root          js.Value
	kinds         WidgetKinds
	mounted       map[string]mounted
	cancelRewrite func()
}

type mounted struct {
	Widget
	element js.Value
}

func (h *host) Patch(screen app.Screen) {
	document().Set("title", screen.Title)
	Library("patch").Invoke(h.root, screen.HTML)
	for id, widget := range h.mounted {
		if !widget.element.Get("isConnected").Bool() {
			widget.Destroy()
			delete(h.mounted, id)
		}
	}
	for _, widget := range screen.Widgets {
		if _, found := h.mounted[widget.ID]; !found {
			element := document().Call("getElementById", widget.ID)
			h.mounted[widget.ID] = mounted{h.kinds[widget.Kind](element), element}
		}
		h.mounted[widget.ID].Update(widget.Props)
	}
}

// rewriteDelay spaces out rewrites of the address while a slider is dragged: browsers limit their rate.
const rewriteDelay = 100 * time.Millisecond

func (h *host) SetQuery(query string, push bool) {
	history := js.Global().Get("history")
	h.cancelRewrite()
	if push {
		history.Call("pushState", nil, "", query)
		return
	}
	h.cancelRewrite = After(rewriteDelay, func() {
		_ = Try(func() { history.Call("replaceState", nil, "", query) }) // the next change tries again
	})
}

func (*host) NextFrame(f func()) { js.Global().Call("requestAnimationFrame", once(f)) }

func (*host) After(delay time.Duration, f func()) func() { return After(delay, f) }

func (*host) ReducedMotion() bool { return ReducedMotion() }
