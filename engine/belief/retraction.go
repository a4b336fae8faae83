package belief

import (
	"slices"

	"tocs/engine/codebase"
)

// Retraction lists what an agent withdraws from a graph that the harness keeps
// for it. In a reply it stands under the key "retract", beside the additions.
type Retraction struct {
	Edges      []codebase.Edge       `json:"edges,omitempty"`
	Invariants []codebase.Constraint `json:"invariants,omitempty"`
}

// Retracted returns the edges and structured invariants that earlier holds and
// next does not. An agent that writes its whole belief at each probe sends this
// along on the graph-memory track. A nil earlier holds nothing.
func Retracted(earlier, next *Belief) Retraction {
	var gone Retraction
	if earlier == nil {
		return gone
	}
	kept := next.Edges()
	for _, edge := range earlier.Edges() {
		if _, found := slices.BinarySearchFunc(kept, edge, codebase.Edge.Compare); !found {
			gone.Edges = append(gone.Edges, edge)
		}
	}
	for _, old := range earlier.Invariants {
		same := func(other Invariant) bool { return other.Structured != nil && *other.Structured == *old.Structured }
		if old.Structured != nil && !slices.ContainsFunc(next.Invariants, same) {
			gone.Invariants = append(gone.Invariants, *old.Structured)
		}
	}
	return gone
}
