// Package baseline holds the paper's rule-based agents and the oracle.
//
// The three rule-based agents list every folder, then open files in an order of
// their own, and believe the imports that they read. On the paper's codebases
// they take the reference's actions and reach its figures, quirks included.
// They also understand two forms that those codebases lack and ours use: a
// module imported from its package, and a dotted module path in configuration.
// They forget nothing, so the track and the context size do not affect them.
//
// A rule-based agent is not safe for concurrent use.
package baseline

import (
	"context"

	"tocs/engine/agent"
	"tocs/engine/explore"
)

// BFSImport returns the agent that opens the Python files in sorted order.
func BFSImport() agent.Agent {
	return &ruleBased{choose: func(s *survey) (string, string) {
		return s.firstUnopened(s.modules()), "Next Python file in sorted order."
	}}
}

// Random returns the agent that opens the Python files in one fixed shuffled order.
func Random() agent.Agent {
	return &ruleBased{choose: func(s *survey) (string, string) {
		return s.firstUnopened(shuffled(s.modules())), "Next Python file in shuffled order."
	}}
}

// ConfigAware returns the agent that opens configuration first, then the
// modules that it names, and believes those to be wired.
func ConfigAware() agent.Agent {
	return &ruleBased{choose: chooseByConfig, wires: true}
}

// ruleBased is what the three agents share.
type ruleBased struct {
	// choose returns the next file to open, or "" when none is left.
	choose func(*survey) (file, why string)
	wires  bool
	survey survey
}

func (a *ruleBased) Act(_ context.Context, history agent.History) (agent.Move, error) {
	s := &a.survey
	s.update(history)
	if len(s.unlisted) > 0 {
		return agent.Move{Action: explore.Action{Type: explore.List, Argument: s.unlisted[0]}, Why: "List every folder before opening anything."}, nil
	}
	if file, why := a.choose(s); file != "" {
		return agent.Move{Action: explore.Action{Type: explore.Open, Argument: file}, Why: why}, nil
	}
	return agent.Move{Action: explore.Action{Type: explore.Done}, Why: "No file is left to open."}, nil
}

func (a *ruleBased) Believe(_ context.Context, history agent.History) (agent.Answer, error) {
	a.survey.update(history)
	b := a.survey.belief()
	if a.wires {
		a.survey.addWires(b)
	}
	return agent.Answer{Belief: b}, nil
}
