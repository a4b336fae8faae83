package player

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/engine/explore"
	"tocs/engine/record"
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/source"
	"tocs/wasm/internal/ui"
)

// reading is the text on show below the log. Without one, note says why.
type reading struct {
	title, note string
	text        string
	python      bool
}

func (p *Player) observation() g.Node {
	shown := p.latestReading()
	if p.selection.File != "" {
		shown = p.fileReading(p.selection.File)
	}
	if shown.text == "" {
		return h.Div(h.Class("observation"), g.If(shown.title != "", h.H3(h.Span(g.Text(shown.title)))), ui.Empty(shown.note))
	}
	// A new id for a new text scrolls back to its top.
	id := p.idFor("text", shown.text)
	return h.Div(h.Class("observation"),
		h.H3(h.Span(g.Text(shown.title)), h.Small(g.Text(shown.note))),
		ui.Scroll("", "Text of "+shown.title, h.ID(id), app.Keep(shown.title), source.View(shown.text, shown.python)),
	)
}

// latestReading is what the agent's last action showed it.
func (p *Player) latestReading() reading {
	for _, entry := range slices.Backward(p.Scene().Log) {
		switch {
		case entry.Kind == record.Changed:
			return reading{title: "What it is told", text: entry.Observation}
		case entry.Action == nil || entry.Action.Type == explore.Done:
		case entry.File != "":
			return fileText(entry.File, entry.Observation, "")
		case entry.Observation == "":
			return reading{title: entry.Action.String(), note: "This record does not hold what the agent saw."}
		default:
			isCode := entry.Action.Type == explore.Inspect && !explore.Failed(entry.Observation)
			return reading{title: entry.Action.String(), text: entry.Observation, python: isCode}
		}
	}
	if len(p.run.Result.Log) == 0 && p.ended() {
		return reading{note: "This record holds no actions."}
	}
	return reading{note: "What the agent reads appears here."}
}

func (p *Player) fileReading(file string) reading {
	for _, entry := range slices.Backward(p.Scene().Log) {
		if entry.File == file {
			return fileText(file, entry.Observation, fmt.Sprintf("opened at step %d", entry.Step))
		}
	}
	text, held := p.run.Record.CodebaseAt(len(p.Scene().Log)).Files[file]
	switch {
	case p.Options.NoTruth:
		return reading{title: file, note: "This file has not been opened."}
	case !held:
		return reading{title: file, note: "This record holds no such file."}
	}
	return fileText(file, text, "not opened by the agent")
}

func fileText(file, text, note string) reading {
	if text == "" {
		note = "There is no text to show."
	}
	return reading{title: file, note: note, text: text, python: strings.HasSuffix(file, ".py") || strings.HasSuffix(file, ".json")}
}

// idFor returns an element id that stands for a text of any length.
func (p *Player) idFor(kind, text string) string {
	return fmt.Sprintf("%s-%s-%x", p.Options.ID, kind, crc32.ChecksumIEEE([]byte(text)))
}
