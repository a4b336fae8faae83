package player

import (
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/engine/record"
	"tocs/wasm/internal/ui"
)

func (p *Player) transport() g.Node {
	return h.Div(h.ID(p.Options.ID+"-transport"), h.Class("card transport"),
		g.Iff(p.shows("playback"), p.playback),
		h.Div(h.Class("toolbar"),
			g.Iff(p.shows("playback") && p.shows("speed"), p.speedPicker),
			g.If(p.Options.Download != nil && p.shows("download"),
				ui.Button(ui.Plain, p.download, h.Aria("label", "Download record"), h.Title("Download this run as JSON"),
					ui.Download.View(), h.Span(h.Class("wide-only"), g.Text("Download record")))),
			p.slot(func(addon Addon) func(*Player) g.Node { return addon.Toolbar }),
		),
		h.P(h.Class("unseen"), h.Role("status"), g.Text(p.announcement())),
	)
}

func (p *Player) playback() g.Node {
	toggle := ui.IconButton(ui.Primary, ui.Play, "Play", p.Play)
	if p.playing {
		toggle = ui.IconButton(ui.Primary, ui.Pause, "Pause", p.Pause)
	} else if p.ended() {
		toggle = ui.IconButton(ui.Primary, ui.Replay, "Play again", p.Play)
	}
	position := fmt.Sprintf("Step %d of %d", p.step, p.run.Last)
	return h.Div(h.Class("playback"),
		toggle,
		ui.IconButton(ui.Quiet, ui.Previous, "Previous step", func() { p.goTo(p.step - 1) }),
		ui.IconButton(ui.Quiet, ui.Next, "Next step", func() { p.goTo(p.step + 1) }),
		h.Div(h.Class("timeline"),
			ui.Slider("step", p.step, p.run.Last, p.goTo, h.Aria("label", "Step"), h.Aria("valuetext", position)),
			p.probeMarks(),
		),
		h.Span(h.Class("position"), h.Span(h.Class("wide-only"), g.Text("Step ")), g.Textf("%d of %d", p.step, p.run.Last)),
	)
}

// probeMarks puts a mark under the timeline at each probe.
func (p *Player) probeMarks() g.Node {
	var marks g.Group
	for _, point := range p.run.Curve() {
		x := strconv.FormatFloat(100*float64(point.Step)/float64(max(p.run.Last, 1)), 'f', 2, 64)
		marks = append(marks, g.El("circle", g.Attr("cx", x+"%"), g.Attr("cy", "3"), g.Attr("r", "2")))
	}
	return h.SVG(h.Class("probe-marks"), h.Aria("hidden", "true"), marks)
}

func (p *Player) speedPicker() g.Node {
	var speeds []ui.Choice
	for _, speed := range []string{"0.5", "1", "2", "4"} {
		speeds = append(speeds, ui.Choice{Value: speed, Label: speed + "×"})
	}
	pick := func(value string) {
		if speed, err := strconv.ParseFloat(value, 64); err == nil && speed > 0 {
			p.speed = speed
		}
	}
	return ui.Select("speed", speeds, strconv.FormatFloat(p.speed, 'f', -1, 64), pick, h.Aria("label", "Speed"), h.Title("Speed"))
}

// announcement tells a screen reader what the current step brought.
func (p *Player) announcement() string {
	words := []string{fmt.Sprintf("Step %d.", p.step)}
	for _, entry := range p.recentLog() {
		switch {
		case entry.Step != p.step:
		case entry.Action != nil:
			words = append(words, entry.Action.String()+".")
		case entry.Belief != nil:
			words = append(words, "Belief written down: "+describeChange(entry.Change)+".")
		}
	}
	return strings.Join(words, " ")
}

func (p *Player) download() {
	data, err := record.Encode(p.run.Record)
	if err != nil {
		p.app.Warn("The record could not be written: " + err.Error() + ".")
		return
	}
	p.Options.Download(FileName(p.run.Record)+".json", "application/json", data)
}

// FileName names a run's files, without an extension: "tocs-reader-pipeline-medium-42-probe_only".
func FileName(r *record.Record) string {
	name := "tocs-" + r.Setup.Agent
	if origin := r.Setup.Origin; origin != nil {
		name += fmt.Sprintf("-%s-%s-%d", origin.Pattern, origin.Complexity, origin.Seed)
	}
	return name + "-" + string(r.Setup.Track)
}
