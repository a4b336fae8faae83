package player

import (
	"fmt"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/engine/codebase"
	"tocs/engine/score"
	"tocs/wasm/internal/chart"
	"tocs/wasm/internal/graph"
	"tocs/wasm/internal/scene"
	"tocs/wasm/internal/ui"
)

func (p *Player) scoreCard() g.Node {
	return ui.Card("scores", "How well it does", nil,
		ui.Scroll("card-body", "Scores",
			p.headline(),
			p.chart(),
			p.breakdown(),
			h.P(h.Class("footnote"), g.Text("An edge is one module's dependency on another. F1 is 1 when the agent believes every true edge and no false one.")),
			p.slot(func(addon Addon) func(*Player) g.Node { return addon.Score }),
		),
	)
}

func (p *Player) headline() g.Node {
	f1, precision, recall := "–", "–", "–"
	if accuracy := p.Scene().Accuracy; accuracy != nil {
		f1, precision, recall = ui.Score(accuracy.EdgeF1), ui.Score(accuracy.EdgePrecision), ui.Score(accuracy.EdgeRecall)
	}
	figure := func(class, name, meaning, value string) g.Node {
		return h.Div(h.Class(class), h.Title(meaning), h.Dt(g.Text(name)), h.Dd(g.Text(value)))
	}
	return g.Group{
		h.Dl(h.Class("headline"),
			figure("f1", "Edge F1", "Precision and recall in one figure: 1 is a perfect map.", f1),
			figure("precision", "Precision", "The share of believed edges that are true.", precision),
			figure("recall", "Recall", "The share of true edges that are believed.", recall),
		),
		g.If(p.ended() && p.run.Result.Unscored != "", h.P(h.Class("problem"), g.Text("Unscored: "+p.run.Result.Unscored+"."))),
	}
}

// briefScore stands under the graph where the card of scores is not beside it.
func (p *Player) briefScore() g.Node {
	accuracy := p.Scene().Accuracy
	if accuracy == nil || p.Options.NoTruth {
		return nil
	}
	return h.P(h.Class("brief-score"), g.Text("F1 "), h.B(g.Text(ui.Score(accuracy.EdgeF1))))
}

func (p *Player) chart() g.Node {
	f1 := func(rates score.Rates) float64 { return rates.F1 }
	precision := func(rates score.Rates) float64 { return rates.Precision }
	recall := func(rates score.Rates) float64 { return rates.Recall }

	curve := p.run.Curve()
	own := chart.Series{Label: "F1", Class: "f1", Points: points(curve, p.step, f1), Dots: true}
	plot := chart.Chart{
		Description: "Edge F1, precision and recall by step. " + describeCurve("F1", own.Points),
		Unit:        "step", MaxX: max(p.run.Last, p.run.Record.Setup.Budget), Cursor: p.step,
		Series: []chart.Series{
			{Label: "Recall", Class: "recall", Points: points(curve, p.step, recall)},
			{Label: "Precision", Class: "precision", Points: points(curve, p.step, precision)},
		},
	}
	if pair := p.Comparison; pair != nil {
		// Both curves are drawn to their ends, so that the difference shows at once.
		other := chart.Series{Label: "F1, " + pair.OtherLabel, Class: "other", Points: points(pair.Other.Curve(), pair.Other.Last, f1), Dots: true}
		own.Label = "F1, " + pair.Label
		plot.MaxX = max(plot.MaxX, pair.Other.Last)
		plot.Description += " " + describeCurve(other.Label, other.Points)
		plot.Series = append(plot.Series, chart.Series{Class: "f1 ahead", Points: points(curve, p.run.Last, f1)}, other)
	}
	plot.Series = append(plot.Series, own)
	return plot.View()
}

// points returns one figure of a curve, up to a step.
func points(curve []scene.Point, last int, figure func(score.Rates) float64) []chart.Point {
	var shown []chart.Point
	for _, point := range curve {
		if point.Step <= last {
			shown = append(shown, chart.Point{X: float64(point.Step), Y: figure(point.Rates)})
		}
	}
	return shown
}

func describeCurve(name string, curve []chart.Point) string {
	if len(curve) == 0 {
		return name + " has no value yet."
	}
	first, last := curve[0], curve[len(curve)-1]
	return fmt.Sprintf("%s goes from %.2f at step %.0f to %.2f at step %.0f.", name, first.Y, first.X, last.Y, last.X)
}

// breakdown shows how much of each kind of truth the belief holds.
func (p *Player) breakdown() g.Node {
	now := p.Scene()
	if now.Accuracy == nil {
		return ui.Empty("There is no score until it writes down a belief.")
	}
	row := func(class, name string, rates score.Rates) g.Node {
		return h.Li(h.Class(class), h.Span(g.Text(name)),
			h.Progress(h.Aria("hidden", "true"), h.Max(strconv.Itoa(max(rates.True, 1))), h.Value(strconv.Itoa(rates.Hits))),
			h.Span(g.Textf("%d of %d", rates.Hits, rates.True)))
	}
	return h.Div(h.Class("breakdown"), h.H3(g.Text("How much of the truth it has found")), h.Ul(
		g.Map(codebase.EdgeTypes(), func(edgeType codebase.EdgeType) g.Node {
			look := graph.LookOf(edgeType)
			return row(look.Class, look.Name, now.Accuracy.ByType[edgeType])
		}),
		row("invariants", "Invariants", now.Invariants),
	))
}
