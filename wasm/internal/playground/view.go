package playground

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/engine/record"
	"tocs/wasm/internal/setup"
	"tocs/wasm/internal/ui"
)

// View implements app.Page.
func (p *Page) View() g.Node {
	form := setup.Form{App: p.app, Setup: p.setup, Change: p.change, Hide: p.player.Options.Hide}
	return h.Div(h.ID("playground"), h.Class("playground"),
		h.H1(p.sentence()),
		h.Div(h.Class("controls"), h.Data("unfolded", strconv.FormatBool(p.unfolded)),
			p.scratchpad(),
			ui.Button(ui.Plain+" unfold", func() { p.unfolded = !p.unfolded },
				h.Aria("expanded", strconv.FormatBool(p.unfolded)), ui.Sliders.View(), g.Text("Setup")),
			h.Div(h.Class("setup"), form.Agent(), form.Codebase(), form.Rules()),
		),
		p.player.View(),
	)
}

// sentence tells a stranger what is on screen.
func (p *Page) sentence() g.Node {
	who := "A rule-based baseline"
	switch p.setup.Agent {
	case setup.Reader:
		who = "A simulated AI agent"
	case "oracle":
		return g.Text("The oracle is told how this Python codebase fits together, so its map shows what a perfect score looks like.")
	}
	terms := " gets " + ui.Count(p.setup.Budget, "action") + " to explore a Python codebase it has never seen, "
	if p.setup.Mode != record.Active {
		terms = " is shown parts of a Python codebase that it does not choose (" + string(p.setup.Mode) + "), "
	}
	return g.Text(who + terms + "and draws a map of how the code fits together.")
}
