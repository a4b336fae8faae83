// Package baseline holds the paper's rule-based agents and the oracle.
//
// The three rule-based agents list every folder, then open files in an order of
// their own, and believe the imports that they read. On the paper's codebases
// they take the reference's actions and reach its figures, quirks included.
// They also understand two forms that those codebases lack and ours use: a
// module imported from its package, and a dotted module path in configuration.
// They forget nothing, so the track and the context size do not affect them.
package baseline

import (
	"context"
	"slices"
	"strings"

	"tocs/engine/agent"
	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/internal/engine/python"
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
	// outlines caches the scan of each text that the agent has opened.
	outlines map[string]python.Outline
}

func (a *ruleBased) Act(_ context.Context, history agent.History) (agent.Move, error) {
	s := newSurvey(history)
	if len(s.unlisted) > 0 {
		return agent.Move{Action: explore.Action{Type: explore.List, Argument: s.unlisted[0]}, Why: "List every folder before opening anything."}, nil
	}
	if file, why := a.choose(s); file != "" {
		return agent.Move{Action: explore.Action{Type: explore.Open, Argument: file}, Why: why}, nil
	}
	return agent.Move{Action: explore.Action{Type: explore.Done}, Why: "No file is left to open."}, nil
}

func (a *ruleBased) Believe(_ context.Context, history agent.History) (agent.Answer, error) {
	s := newSurvey(history)
	b := s.belief(a.outline)
	if a.wires {
		for source, targets := range s.wires() {
			confidence := 0.5
			if s.isOpened(source) {
				confidence = 0.7
			}
			for _, target := range targets {
				b.Add(codebase.Edge{Source: source, Target: target, Type: codebase.RegistryWires}, confidence)
			}
		}
	}
	return agent.Answer{Belief: b}, nil
}

func (a *ruleBased) outline(source string) python.Outline {
	outline, cached := a.outlines[source]
	if !cached {
		if a.outlines == nil {
			a.outlines = map[string]python.Outline{}
		}
		// A file that does not scan to its end still gives what stands before the fault.
		outline, _ = python.Scan(source)
		a.outlines[source] = outline
	}
	return outline
}

// modules returns the known Python files, sorted, but for __init__.py.
func (s *survey) modules() []string {
	return slices.DeleteFunc(slices.Clone(s.python), func(file string) bool { return strings.HasSuffix(file, "__init__.py") })
}
