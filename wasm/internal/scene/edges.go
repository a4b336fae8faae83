package scene

import (
	"maps"
	"slices"

	"tocs/engine/codebase"
	"tocs/internal/stable"
)

// Verdict is what the truth says of an edge. It is empty until the truth is revealed.
type Verdict string

// The three verdicts.
const (
	Right  Verdict = "right"
	Wrong  Verdict = "wrong"
	Missed Verdict = "missed"
)

// Edge is an edge on screen, with its paths resolved.
type Edge struct {
	codebase.Edge
	Verdict Verdict
	// Forgotten marks an edge that an earlier belief held and the latest does not.
	Forgotten bool
	// Changed marks an edge that the latest belief added or forgot.
	Changed bool
}

// Believed reports whether the latest belief holds the edge.
func (e Edge) Believed() bool { return !e.Forgotten && e.Verdict != Missed }

// Change counts a belief's edges, true or not, against those of the belief before.
type Change struct {
	Edges, Added, Forgotten int
}

func (p probe) holds(edge codebase.Edge) bool {
	_, found := slices.BinarySearchFunc(p.edges, edge, codebase.Edge.Compare)
	return found
}

// change compares the nth belief with the one before.
func (run *Run) change(n int) Change {
	now, before := run.probeAt(n), run.probeAt(n-1)
	kept := 0
	for _, edge := range now.edges {
		if before.holds(edge) {
			kept++
		}
	}
	return Change{Edges: len(now.edges), Added: len(now.edges) - kept, Forgotten: len(before.edges) - kept}
}

// edges returns the edges on screen once the first n beliefs are written, sorted.
func (run *Run) edges(n int, revealed bool) []Edge {
	now, before := run.probeAt(n), run.probeAt(n-1)
	edges := map[codebase.Edge]Edge{}
	for _, p := range run.probes[:n] {
		for _, edge := range p.edges {
			if _, found := edges[edge]; !found {
				held := now.holds(edge)
				edges[edge] = Edge{Edge: edge, Forgotten: !held, Changed: held != before.holds(edge)}
			}
		}
	}
	if revealed {
		edges = now.judge(edges)
	}
	return stable.Sorted(maps.Values(edges), func(a, b Edge) int { return a.Compare(b.Edge) })
}

// judge gives each edge its verdict and adds the missed ones. A false edge
// that the agent has dropped is neither wrong nor missed, so it goes.
func (p probe) judge(edges map[codebase.Edge]Edge) map[codebase.Edge]Edge {
	judged := map[codebase.Edge]Edge{}
	for verdict, list := range map[Verdict][]codebase.Edge{Right: p.verdict.Right, Wrong: p.verdict.Wrong, Missed: p.verdict.Missed} {
		for _, key := range list {
			edge := edges[key]
			edge.Edge, edge.Verdict = key, verdict
			judged[key] = edge
		}
	}
	return judged
}
