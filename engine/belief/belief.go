// Package belief defines what an agent writes down at a probe: the components,
// edges and invariants that it takes a codebase to have. The JSON form is the
// reference's cognitive map.
package belief

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"tocs/engine/codebase"
)

// Belief is an agent's account of a codebase after Step actions.
type Belief struct {
	Step        int                  `json:"step"`
	Components  map[string]Component `json:"components"`
	Invariants  []Invariant          `json:"invariants"`
	Unexplored  []string             `json:"unexplored"`
	Uncertainty string               `json:"uncertainty_summary"`
}

// Status says how an agent knows of a component.
type Status string

// The three statuses. None plays a part in a score.
const (
	Observed Status = "observed"
	Inferred Status = "inferred"
	Unknown  Status = "unknown"
)

// DefaultConfidence stands in where a belief states none. A confidence lies in [0, 1].
const DefaultConfidence = 0.5

// Component is what an agent believes about one file.
type Component struct {
	Path       string   `json:"filepath"`
	Status     Status   `json:"status"`
	Purpose    string   `json:"purpose"`
	Exports    []Export `json:"exports"`
	Edges      []Edge   `json:"edges"`
	Confidence float64  `json:"confidence"`
}

// Export is a name that an agent believes a component to offer.
type Export struct {
	Name       string              `json:"name"`
	Signature  *codebase.Signature `json:"signature"`
	Callers    []string            `json:"callers"`
	Confidence float64             `json:"confidence"`
}

// Edge is a believed edge, listed under its source.
type Edge struct {
	Target     string            `json:"target"`
	Type       codebase.EdgeType `json:"type"`
	Confidence float64           `json:"confidence"`
}

// Invariant is a believed invariant. Only Structured is scored.
type Invariant struct {
	Type        codebase.InvariantType `json:"type"`
	Description string                 `json:"description"`
	Structured  *codebase.Constraint   `json:"structured"`
	Evidence    []string               `json:"evidence"`
	Confidence  float64                `json:"confidence"`
}

// Edges returns the distinct believed edges, sorted, with paths as the agent wrote them.
func (b *Belief) Edges() []codebase.Edge {
	var edges []codebase.Edge
	for source, component := range b.Components {
		for _, edge := range component.Edges {
			edges = append(edges, codebase.Edge{Source: source, Target: edge.Target, Type: edge.Type})
		}
	}
	slices.SortFunc(edges, codebase.Edge.Compare)
	return slices.Compact(edges)
}

// Validate reports an edge whose confidence lies outside [0, 1], or any other
// confidence that JSON cannot hold. Only those of edges are scored.
func (b *Belief) Validate() error {
	finite := true
	note := func(confidence float64) { finite = finite && !math.IsNaN(confidence) && !math.IsInf(confidence, 0) }
	for source, component := range b.Components {
		for _, edge := range component.Edges {
			if !(edge.Confidence >= 0 && edge.Confidence <= 1) {
				return fmt.Errorf("the edge from %.200q to %.200q has confidence %v: use 0 to 1", source, edge.Target, edge.Confidence)
			}
		}
		note(component.Confidence)
		for _, export := range component.Exports {
			note(export.Confidence)
		}
	}
	for _, invariant := range b.Invariants {
		note(invariant.Confidence)
	}
	if !finite {
		return errors.New("the confidence of a component, export or invariant is not a finite number: use 0 to 1")
	}
	return nil
}

// Add appends an edge, and lists its source as an inferred component if it is new.
func (b *Belief) Add(edge codebase.Edge, confidence float64) {
	if b.Components == nil {
		b.Components = map[string]Component{}
	}
	component, known := b.Components[edge.Source]
	if !known {
		component = Component{Path: edge.Source, Status: Inferred, Confidence: DefaultConfidence}
	}
	component.Edges = append(component.Edges, Edge{Target: edge.Target, Type: edge.Type, Confidence: confidence})
	b.Components[edge.Source] = component
}

// Clone returns a copy whose lists can change without changing b. None of its
// lists is nil, so its JSON has [] where the reference's format wants a list.
func (b *Belief) Clone() *Belief {
	clone := &Belief{
		Step:        b.Step,
		Components:  make(map[string]Component, len(b.Components)),
		Invariants:  copyOf(b.Invariants),
		Unexplored:  copyOf(b.Unexplored),
		Uncertainty: b.Uncertainty,
	}
	for path, component := range b.Components {
		component.Edges = copyOf(component.Edges)
		component.Exports = copyOf(component.Exports)
		for i := range component.Exports {
			component.Exports[i].Callers = copyOf(component.Exports[i].Callers)
		}
		clone.Components[path] = component
	}
	for i := range clone.Invariants {
		clone.Invariants[i].Evidence = copyOf(clone.Invariants[i].Evidence)
	}
	return clone
}

func copyOf[T any](list []T) []T {
	return append(make([]T, 0, len(list)), list...)
}
