package episode

import (
	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/engine/record"
)

// script returns the actions that the harness takes in the two passive modes
// that depend on the codebase alone.
func script(rules record.Rules, c *codebase.Codebase) []explore.Action {
	var files []string
	switch rules.Mode {
	case record.PassiveFull:
		files = c.Paths()
	case record.PassiveOracle:
		files = c.BestConnected()
		files = files[:max(min(len(files), rules.Budget), 0)]
	}
	var actions []explore.Action
	for _, file := range files {
		if !codebase.IsHidden(file) {
			actions = append(actions, explore.Action{Type: explore.Open, Argument: file})
		}
	}
	return actions
}

// replayScript returns every action of an active run that cost it a step.
func replayScript(active *record.Record) []explore.Action {
	var actions []explore.Action
	for _, entry := range active.Log() {
		if entry.Action.Type != explore.Done {
			actions = append(actions, entry.Action)
		}
	}
	return actions
}
