package belief

import "tocs/engine/codebase"

// Retraction lists what an agent withdraws from a graph that the harness keeps
// for it. In a reply it stands under the key "retract", beside the additions.
type Retraction struct {
	Edges      []codebase.Edge       `json:"edges,omitempty"`
	Invariants []codebase.Constraint `json:"invariants,omitempty"`
}
