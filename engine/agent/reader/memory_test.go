package reader_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"tocs/engine/agent"
	"tocs/engine/agent/reader"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/explore"
	"tocs/engine/generate"
	"tocs/engine/record"
)

func TestWindowStart(t *testing.T) {
	var events []record.Event
	for _, text := range []string{"aaaa", "ééé", "", "cc"} {
		events = append(events, record.Event{Kind: record.Acted, Observation: text})
	}
	events = append(events, record.Event{Kind: record.Probed})
	for context, want := range map[int]int{0: 0, 9: 0, 8: 1, 5: 1, 4: 2, 1: 3} {
		if got := reader.WindowStart(agent.History{Rules: record.Rules{Context: context}, Events: events}); got != want {
			t.Errorf("context %d: the window starts at %d, want %d", context, got, want)
		}
	}
}

func TestOnlyTheStartOfAnOversizedFileIsSeen(t *testing.T) {
	c := &codebase.Codebase{Files: map[string]string{"p/a.py": "from p import b\nfrom p import c\n"}}
	b := believe(t, agent.History{Rules: record.Rules{Context: 30}, Events: opening(c, "p/a.py")}).Belief
	expect(t, b, "p/a.py IMPORTS p/b.py", "no p/a.py IMPORTS p/c.py")
}

// A new reader, shown other text in place of all that has left the window and
// no earlier probe, must do just what the reader of the run did.
func TestOnlyTheWindowAndMemoryCount(t *testing.T) {
	codebases := []*codebase.Codebase{sample(t, "functions"), sample(t, "events"), sample(t, "container")}
	for seed, pattern := range generate.Patterns() {
		codebases = append(codebases, generated(t, seed, pattern, "medium", "paper"), generated(t, seed, pattern, "small", "opaque"))
	}
	replaced := 0
	for _, c := range codebases {
		for _, track := range []record.Track{record.Scratchpad, record.ProbeOnly} {
			r := play(t, c, onTrack(track))
			for i, event := range r.Events {
				history := episode.HistoryAt(r, i)
				for j := range reader.WindowStart(history) {
					history.Events[j].Belief = nil
					history.Events[j].Observation = "from . import planted\n" + strings.Repeat("#", history.Context)
					replaced++
				}
				if !repeats(t, history, event) {
					t.Fatalf("%s, %s: event %d differs", c.Truth.ID, track, i)
				}
			}
		}
	}
	if replaced == 0 {
		t.Error("nothing ever left the window")
	}
}

func repeats(t *testing.T, history agent.History, event record.Event) bool {
	t.Helper()
	if event.Kind == record.Probed {
		b := believe(t, history).Belief.Clone()
		b.Step = event.Step
		return reflect.DeepEqual(b, event.Belief)
	}
	move, err := reader.New().Act(t.Context(), history)
	return err == nil && move.Action == *event.Action && move.Why == event.Why && move.Why != ""
}

func TestGraphMemoryEndsWithTheScratchpadsEdges(t *testing.T) {
	for seed, pattern := range generate.Patterns() {
		c := generated(t, seed, pattern, "medium", "paper")
		graph, scratchpad := lastBelief(play(t, c, onTrack(record.GraphMemory))), lastBelief(play(t, c, onTrack(record.Scratchpad)))
		if !slices.Equal(graph.Edges(), scratchpad.Edges()) {
			t.Errorf("%s: the graph has %d edges and the scratchpad %d", pattern, len(graph.Edges()), len(scratchpad.Edges()))
		}
	}
}

func TestFreshEvidenceOverridesMemory(t *testing.T) {
	const (
		billing = "shop/listeners/billing.py"
		imports = billing + " IMPORTS shop/core/money.py"
		calls   = billing + " CALLS_API shop/core/money.py"
		wire    = "shop/app.py REGISTRY_WIRES shop/listeners/stock.py"
		flow    = billing + " DATA_FLOWS_TO shop/listeners/stock.py"
	)
	tests := map[string]struct {
		path, old, text string
		verb            explore.ActionType
		look            string
		want            []string
	}{
		"unchanged":    {billing, "def", "def", explore.Open, billing, []string{imports, calls, wire, flow}},
		"call removed": {billing, "money.with_tax", "abs", explore.Open, billing, []string{imports, "no " + calls, flow}},
		"import moved": {billing, "import money", "import tax as money", explore.Open, billing, []string{"no " + imports, billing + " IMPORTS shop/core/tax.py"}},
		"switched off": {"shop/listeners.json", `"stock": true`, `"stock": false`, explore.Open, "shop/listeners.json", []string{"no " + wire, "no " + flow, calls}},
		"open fails":   {"shop/core/money.py", "", "", explore.Open, "shop/core/money.py", []string{"no " + imports, "no " + calls, wire}},
		"not listed":   {"shop/listeners/stock.py", "", "", explore.List, "shop/listeners", []string{"no " + wire, "no " + flow, calls}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			c := sample(t, "events")
			r := play(t, c, unlimited())
			history := episode.HistoryAt(r, len(r.Events))
			if c.Files[test.path] = strings.Replace(c.Files[test.path], test.old, test.text, 1); test.old == "" {
				delete(c.Files, test.path)
			}
			fresh := acting(c, test.verb, test.look)
			history.Events, history.Track = append(history.Events, fresh), record.GraphMemory
			// Once with the old text still in view, and once with memory alone.
			for _, history.Context = range []int{0, len(fresh.Observation)} {
				answer := believe(t, history)
				expect(t, answer.Belief, test.want...)
				for _, line := range test.want {
					if gone, absent := strings.CutPrefix(line, "no "); absent && !slices.Contains(answer.Retract.Edges, edge(gone)) {
						t.Errorf("context %d: %s was not retracted", history.Context, gone)
					}
				}
			}
		})
	}
}

func TestAForgottenConfigurationIsOpenedOnceMore(t *testing.T) {
	c := &codebase.Codebase{Files: map[string]string{
		"p/c.json": `{"steps": ["p.a"]}`,
		"p/cli.py": "from .run import run\nrun(settings)\n",
		"p/run.py": "import importlib\ndef run(c):\n for n in c['steps']: importlib.import_module(n).go()\n",
	}}
	history := agent.History{Left: 5, Events: opening(c, "p/__main__.py", "p/c.json", "p/cli.py", "p/run.py")}
	history.Events = slices.Insert(history.Events, 0, acting(c, explore.Search, "import_module"))
	history.Context = len(c.Files["p/cli.py"]) + len(c.Files["p/run.py"])
	for _, want := range []bool{true, false} {
		move, err := reader.New().Act(t.Context(), history)
		if again := move.Action.Argument == "p/c.json"; err != nil || again != want {
			t.Errorf("got %v, %v", move, err)
		}
		history.Events = slices.Insert(history.Events, 0, opening(c, "p/c.json")...)
	}
}
