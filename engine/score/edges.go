package score

import (
	"slices"

	"tocs/engine/belief"
	"tocs/engine/codebase"
)

// EdgeVerdict sorts the edges of a belief and of the truth into three sorted
// lists, with paths resolved.
type EdgeVerdict struct {
	Right  []codebase.Edge `json:"right"`
	Wrong  []codebase.Edge `json:"wrong"`
	Missed []codebase.Edge `json:"missed"`
}

// Edges judges the distinct edges of a belief. Status and confidence play no
// part, and a reversed or wrongly typed edge is simply wrong.
func (s *Scorer) Edges(b *belief.Belief) EdgeVerdict {
	verdict := EdgeVerdict{Right: []codebase.Edge{}, Wrong: []codebase.Edge{}}
	for source, component := range b.Components {
		for _, claim := range component.Edges {
			if edge := s.resolveEdge(source, claim); s.known[edge] {
				verdict.Right = append(verdict.Right, edge)
			} else {
				verdict.Wrong = append(verdict.Wrong, edge)
			}
		}
	}
	verdict.Right, verdict.Wrong = distinct(verdict.Right), distinct(verdict.Wrong)
	verdict.Missed = without(s.edges, verdict.Right)
	return verdict
}

// Rates returns precision, recall and F1 over all edge types.
func (v EdgeVerdict) Rates() Rates {
	return newRates(len(v.Right), len(v.Right)+len(v.Wrong), len(v.Right)+len(v.Missed))
}

func (v EdgeVerdict) ratesOf(edgeType codebase.EdgeType) Rates {
	count := func(edges []codebase.Edge) (n int) {
		for _, edge := range edges {
			if edge.Type == edgeType {
				n++
			}
		}
		return n
	}
	hits := count(v.Right)
	return newRates(hits, hits+count(v.Wrong), hits+count(v.Missed))
}

func (s *Scorer) resolveEdge(source string, claim belief.Edge) codebase.Edge {
	return codebase.Edge{Source: s.Resolve(source), Target: s.Resolve(claim.Target), Type: claim.Type}
}

func distinct(edges []codebase.Edge) []codebase.Edge {
	slices.SortFunc(edges, codebase.Edge.Compare)
	return slices.Compact(edges)
}

// without returns the edges of all that are not in some. Both must be sorted.
func without(all, some []codebase.Edge) []codebase.Edge {
	rest := []codebase.Edge{}
	for _, edge := range all {
		for len(some) > 0 && some[0].Compare(edge) < 0 {
			some = some[1:]
		}
		if len(some) == 0 || some[0] != edge {
			rest = append(rest, edge)
		}
	}
	return rest
}
