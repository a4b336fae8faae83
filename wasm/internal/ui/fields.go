package ui

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/wasm/internal/app"
)

// Field returns a control under its label. The hint, if any, is its tooltip.
func Field(label, hint string, control ...g.Node) g.Node {
	return h.Label(h.Class("field"), g.If(hint != "", h.Title(hint)), h.Span(h.Class("field-label"), g.Text(label)), g.Group(control))
}

// Select returns a drop-down list.
func Select(name string, choices []Choice, current string, pick func(value string), attributes ...g.Node) g.Node {
	return h.Select(h.Name(name), onChange(pick), g.Group(attributes), g.Map(choices, func(choice Choice) g.Node {
		return h.Option(h.Value(choice.Value), g.If(choice.Value == current, h.Selected()), g.Text(choice.Label))
	}))
}

// Input returns a one-line input of an HTML type, such as "text" or "number".
// It calls set on Enter or when the focus leaves; redraws spare what is being typed.
func Input(inputType, name, value string, set func(value string), attributes ...g.Node) g.Node {
	return h.Input(h.Type(inputType), h.Name(name), h.Value(value), h.AutoComplete("off"), onChange(set), g.Group(attributes))
}

// Slider returns a slider from 0 to last, which calls set as it moves.
func Slider(name string, value, last int, set func(value int), attributes ...g.Node) g.Node {
	slide := func(event app.Event) {
		if position, err := strconv.Atoi(event.Value); err == nil {
			set(min(max(position, 0), last))
		}
	}
	return h.Input(h.Type("range"), h.Name(name), h.Min("0"), h.Max(strconv.Itoa(last)), h.Value(strconv.Itoa(value)),
		app.On("input", slide), g.Group(attributes))
}

// Switch returns an on-off switch with its label.
func Switch(name string, on bool, set func(on bool), label ...g.Node) g.Node {
	return h.Label(h.Class("switch"),
		h.Input(h.Type("checkbox"), h.Role("switch"), h.Name(name), g.If(on, h.Checked()),
			app.On("change", func(event app.Event) { set(event.Checked) })),
		h.Span(label...),
	)
}

func onChange(set func(value string)) g.Node {
	return app.On("change", func(event app.Event) { set(event.Value) })
}
