package reader_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tocs/engine/agent"
	"tocs/engine/agent/reader"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/explore"
	"tocs/engine/generate"
	"tocs/engine/record"
)

// sample reads a package from testdata. Its last section lists the true edges.
func sample(t testing.TB, name string) *codebase.Codebase {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	c := &codebase.Codebase{Files: map[string]string{}}
	for _, file := range txtar.Parse(data).Files {
		c.Files[file.Name] = string(file.Data)
	}
	for line := range strings.Lines(c.Files["edges"]) {
		c.Truth.Dependencies = append(c.Truth.Dependencies, codebase.Dependency{Edge: edge(line)})
	}
	delete(c.Files, "edges")
	return c
}

// edge reads "source TYPE target".
func edge(line string) codebase.Edge {
	words := strings.Fields(line)
	return codebase.Edge{Source: words[0], Type: codebase.EdgeType(words[1]), Target: words[2]}
}

func generated(t testing.TB, seed int, pattern, complexity, naming string) *codebase.Codebase {
	t.Helper()
	origin := generate.Default()
	origin.Seed, origin.Pattern, origin.Complexity, origin.Naming = uint32(seed), pattern, complexity, naming
	c, err := generate.Generate(origin)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func unlimited() record.Rules {
	rules := record.DefaultRules()
	rules.Budget, rules.ProbeInterval, rules.Context = record.MaxBudget, 20, 0
	return rules
}

func onTrack(track record.Track) record.Rules {
	rules := record.DefaultRules()
	rules.Track = track
	return rules
}

func play(t testing.TB, c *codebase.Codebase, rules record.Rules) *record.Record {
	t.Helper()
	r, err := episode.Run(t.Context(), record.Setup{Agent: "reader", Rules: rules}, c, reader.New())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func lastBelief(r *record.Record) *belief.Belief {
	beliefs := r.Beliefs()
	return beliefs[len(beliefs)-1]
}

// opening returns the events of opening files, in order.
func opening(c *codebase.Codebase, paths ...string) []record.Event {
	var events []record.Event
	for _, path := range paths {
		events = append(events, acting(c, explore.Open, path))
	}
	return events
}

func acting(c *codebase.Codebase, verb explore.ActionType, argument string) record.Event {
	action := explore.Action{Type: verb, Argument: argument}
	return record.Event{Kind: record.Acted, Action: &action, Observation: explore.New(c).Observe(action)}
}

func believe(t testing.TB, history agent.History) agent.Answer {
	t.Helper()
	answer, err := reader.New().Believe(t.Context(), history)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// expect checks that a belief has each edge, or lacks it if its line starts with "no ".
func expect(t *testing.T, b *belief.Belief, lines ...string) {
	t.Helper()
	for _, line := range lines {
		rest, absent := strings.CutPrefix(line, "no ")
		if slices.Contains(b.Edges(), edge(rest)) == absent {
			t.Errorf("want %s", line)
		}
	}
}
