package ui

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/wasm/internal/app"
)

// Tick returns a checkbox that picks one row of a list. Its label is not shown.
func Tick(label string, on bool, set func(on bool)) g.Node {
	return h.Label(h.Class("tick"), h.Input(h.Type("checkbox"), h.Aria("label", label), g.If(on, h.Checked()),
		app.On("change", func(event app.Event) { set(event.Checked) })))
}
