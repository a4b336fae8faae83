// Package record defines the run record: versioned, self-contained JSON that
// holds the setup of an episode, its events and its codebase. The page, links,
// scoring and resuming all work from a record and nothing else.
//
// A record holds no score, since scores are derived on every load, and no key.
package record

import (
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
)

// Format names a record among other JSON files, and Version is its layout.
const (
	Format  = "tocs-record"
	Version = 1
)

// Status says how far a run has got.
type Status string

// The four statuses.
const (
	Running     Status = "running"
	Done        Status = "done" // the agent stopped, or a passive run showed all it had
	OutOfBudget Status = "out_of_budget"
	Failed      Status = "failed"
)

// Versions names what, besides the generator, can change a run's figures.
type Versions struct {
	// Prompts is 0 unless a model was prompted.
	Prompts int `json:"prompts"`
	Scorer  int `json:"scorer"`
}

// Record is one run.
type Record struct {
	Format   string   `json:"format"`
	Version  int      `json:"version"`
	Setup    Setup    `json:"setup"`
	Versions Versions `json:"versions"`
	Status   Status   `json:"status"`
	// Script holds the actions that the harness takes in a passive mode.
	Script []explore.Action `json:"script,omitempty"`
	Events []Event          `json:"events"`
	// Revisions holds the codebase as it was at the start, then after each change.
	Revisions []*codebase.Codebase `json:"revisions"`
}

// Codebase returns the last revision.
func (r *Record) Codebase() *codebase.Codebase {
	return r.Revisions[len(r.Revisions)-1]
}

// Steps returns the budget spent.
func (r *Record) Steps() int {
	if len(r.Events) == 0 {
		return 0
	}
	return r.Events[len(r.Events)-1].Step
}

// Beliefs returns the beliefs that could be read, in order.
func (r *Record) Beliefs() []*belief.Belief {
	beliefs := []*belief.Belief{}
	for _, event := range r.Events {
		if event.Belief != nil {
			beliefs = append(beliefs, event.Belief)
		}
	}
	return beliefs
}

// Log returns the actions in the form of the reference's action log.
func (r *Record) Log() []explore.Entry {
	log := []explore.Entry{}
	for _, event := range r.Events {
		if event.Kind == Acted {
			log = append(log, explore.Entry{Action: *event.Action, Output: event.Observation, Step: event.Step})
		}
	}
	return log
}
