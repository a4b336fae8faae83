package baseline

import (
	"context"

	"tocs/engine/agent"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
)

// Oracle returns the one agent that is told the truth. It writes all of it down
// at every probe, and spends its budget on the best-connected files, so that
// its curves are as long as another agent's.
func Oracle(c *codebase.Codebase) agent.Agent {
	return &oracle{truth: &c.Truth, files: c.BestConnected()}
}

type oracle struct {
	truth *codebase.Truth
	files []string
}

func (o *oracle) Act(_ context.Context, history agent.History) (agent.Move, error) {
	if history.Step >= len(o.files) {
		return agent.Move{Action: explore.Action{Type: explore.Done}, Why: "No connected file is left to open."}, nil
	}
	return agent.Move{Action: explore.Action{Type: explore.Open, Argument: o.files[history.Step]}, Why: "The best-connected file still unopened."}, nil
}

func (o *oracle) Believe(context.Context, agent.History) (agent.Answer, error) {
	b := &belief.Belief{Components: make(map[string]belief.Component, len(o.truth.Modules))}
	for file, module := range o.truth.Modules {
		b.Components[file] = belief.Component{Path: file, Status: belief.Observed, Purpose: module.Purpose, Confidence: 1}
	}
	for _, contract := range o.truth.Contracts {
		if component, known := b.Components[contract.Module]; known {
			export := belief.Export{Name: contract.Name, Signature: &contract.Signature, Callers: contract.Callers, Confidence: 1}
			component.Exports = append(component.Exports, export)
			b.Components[contract.Module] = component
		}
	}
	for _, dependency := range o.truth.Dependencies {
		b.Add(dependency.Edge, 1)
	}
	for _, invariant := range o.truth.Invariants {
		b.Invariants = append(b.Invariants, belief.Invariant{
			Type: invariant.Type, Description: invariant.Description, Structured: invariant.Structured,
			Evidence: invariant.EvidenceFiles, Confidence: 1,
		})
	}
	return agent.Answer{Belief: b}, nil
}
