package episode

import (
	"slices"

	"tocs/engine/agent"
	"tocs/engine/belief"
	"tocs/engine/codebase"
)

// revise applies an answer to the graph that the harness keeps. What the answer
// leaves unsaid stays; what it both retracts and adds is added.
func revise(graph *belief.Belief, answer agent.Answer) *belief.Belief {
	if graph == nil {
		graph = &belief.Belief{}
	}
	next, added := graph.Clone(), answer.Belief.Clone()
	outgoing := map[codebase.Edge]bool{}
	for _, edge := range slices.Concat(answer.Retract.Edges, added.Edges()) {
		outgoing[edge] = true
	}
	for source, component := range next.Components {
		component.Edges = slices.DeleteFunc(component.Edges, func(edge belief.Edge) bool {
			return outgoing[codebase.Edge{Source: source, Target: edge.Target, Type: edge.Type}]
		})
		next.Components[source] = component
	}
	for source, component := range added.Components {
		if kept, known := next.Components[source]; known {
			component = mergeComponent(kept, component)
		}
		next.Components[source] = component
	}
	next.Invariants = reviseInvariants(next.Invariants, added.Invariants, answer.Retract.Invariants)
	next.Unexplored, next.Uncertainty = added.Unexplored, added.Uncertainty
	return next
}

func mergeComponent(kept, added belief.Component) belief.Component {
	added.Edges = append(kept.Edges, added.Edges...)
	if added.Purpose == "" {
		added.Purpose = kept.Purpose
	}
	if len(added.Exports) == 0 {
		added.Exports = kept.Exports
	}
	if kept.Status == belief.Observed {
		added.Status = kept.Status
	}
	return added
}

func reviseInvariants(kept, added []belief.Invariant, retracted []codebase.Constraint) []belief.Invariant {
	// An invariant without a structured form is known by its description.
	identity := func(invariant belief.Invariant) codebase.Constraint {
		if invariant.Structured == nil {
			return codebase.Constraint{Pattern: invariant.Description}
		}
		return *invariant.Structured
	}
	outgoing := map[codebase.Constraint]bool{}
	for _, constraint := range retracted {
		outgoing[constraint] = true
	}
	for _, invariant := range added {
		outgoing[identity(invariant)] = true
	}
	kept = slices.DeleteFunc(kept, func(invariant belief.Invariant) bool { return outgoing[identity(invariant)] })
	return append(kept, added...)
}
