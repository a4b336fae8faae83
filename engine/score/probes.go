package score

import (
	"tocs/engine/belief"
	"tocs/engine/codebase"
)

// Probe scores the edges of one belief, and compares them with the belief before.
type Probe struct {
	Step  int   `json:"step"`
	Edges Rates `json:"edges"`
	// Gained and Lost are the correct edges that came and went since the belief before.
	Gained []codebase.Edge `json:"gained"`
	Lost   []codebase.Edge `json:"lost"`
}

func (s *Scorer) probes(beliefs []*belief.Belief) []Probe {
	probes := make([]Probe, len(beliefs))
	var before []codebase.Edge
	for i, b := range beliefs {
		verdict := s.Edges(b)
		probes[i] = Probe{
			Step:   b.Step,
			Edges:  verdict.Rates(),
			Gained: without(verdict.Right, before),
			Lost:   without(before, verdict.Right),
		}
		before = verdict.Right
	}
	return probes
}
