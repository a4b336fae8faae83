package player

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/wasm/internal/ui"
)

// Pane is a part of the player that may be behind a tab.
type Pane string

// The panes. A narrow screen shows one below the graph. A wide one shows the
// log, either the code or the context, and either the score or the invariants.
const (
	LogPane        Pane = "log"
	CodePane       Pane = "code"
	ContextPane    Pane = "context"
	ScorePane      Pane = "score"
	InvariantsPane Pane = "invariants"
)

// Panes returns every pane.
func Panes() []Pane { return []Pane{LogPane, CodePane, ContextPane, ScorePane, InvariantsPane} }

// Show brings a pane to the front.
func (p *Player) Show(pane Pane) {
	p.pane = pane
	switch pane {
	case CodePane, ContextPane:
		p.textPane = pane
	case ScorePane, InvariantsPane:
		p.scorePane = pane
	}
}

// Pane returns the pane that was brought to the front last.
func (p *Player) Pane() Pane { return p.pane }

func (p *Player) tabs(label string, current Pane, panes ...Pane) g.Node {
	labels := map[Pane]string{LogPane: "Actions", CodePane: "Code", ContextPane: "Context", ScorePane: "Score", InvariantsPane: "Invariants"}
	var choices []ui.Choice
	for _, pane := range panes {
		if (pane != ScorePane || !p.Options.NoTruth) && (pane != InvariantsPane || p.tellsTruth()) {
			choices = append(choices, ui.Choice{Value: string(pane), Label: labels[pane]})
		}
	}
	return g.If(len(choices) > 1, ui.Tabs(label, choices, string(current), func(pane string) { p.Show(Pane(pane)) }))
}

func (p *Player) paneTabs() g.Node {
	return h.Div(h.Class("panes"), p.tabs("Details", p.pane, Panes()...))
}
