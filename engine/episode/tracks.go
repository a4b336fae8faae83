package episode

import (
	"slices"

	"tocs/engine/agent"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/record"
)

// History returns what the agent may know now.
func (e *Episode) History() agent.History {
	return HistoryAt(e.record, len(e.record.Events))
}

// HistoryAt returns what the agent knew once the first n events had happened,
// which is what it was shown to produce event n.
func HistoryAt(r *record.Record, n int) agent.History {
	events, track := r.Events[:n], r.Setup.Track
	history := agent.History{Rules: r.Setup.Rules, Left: max(r.Setup.Budget-spent(events), 0), Events: make([]record.Event, 0, n)}
	var unanswered []record.Event // the attempts at the latest probe, while none could be read
	for _, event := range events {
		history.Step = event.Step
		switch {
		case event.Kind == record.Errored:
		case event.Kind != record.Probed || track == record.Scratchpad:
			history.Events, unanswered = append(history.Events, event), nil
		case event.Belief == nil:
			unanswered = append(unanswered, event)
		default:
			unanswered = nil
		}
	}
	if len(unanswered) < probeAttempts {
		history.Events = append(history.Events, unanswered...)
	}
	if track == record.Scratchpad || track == record.GraphMemory {
		history.Memory = lastBelief(events)
	}
	return history
}

func lastBelief(events []record.Event) *belief.Belief {
	for i := len(events) - 1; i >= 0; i-- {
		if events[i].Belief != nil {
			return events[i].Belief
		}
	}
	return nil
}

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
