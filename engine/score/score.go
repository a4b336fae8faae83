// Package score measures beliefs against the truth of a codebase. To score a
// whole record, call episode.Score.
//
// On well-formed input every figure that the reference defines equals the
// reference's. There are two departures: a path that can mean one file only
// means that file, and a run with no belief is unscored rather than zero.
package score

import (
	"errors"
	"fmt"
	"sync"

	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
)

// Version moves whenever the same record would get a different figure.
const Version = 1

// ErrNoBelief is returned for a run that has nothing to score.
var ErrNoBelief = errors.New("the run holds no belief, so it has no score")

// Report holds every figure of one run.
type Report struct {
	// Accuracy scores the last belief.
	Accuracy    Accuracy    `json:"map_accuracy"`
	Exploration Exploration `json:"exploration"`
	// Probes scores each belief, in the order given.
	Probes []Probe `json:"probes"`
}

// Scorer scores beliefs against one truth. It is safe for concurrent use.
type Scorer struct {
	truth *codebase.Truth
	edges []codebase.Edge // sorted and distinct
	// position gives the index of each true edge in edges.
	position       map[codebase.Edge]int
	files, folders map[string]bool
	// Most beliefs spell every path in full and never need the index of other spellings.
	spellings func() *spellings
}

// New prepares to score against truth, which must not change afterwards.
func New(truth *codebase.Truth) *Scorer {
	s := &Scorer{
		truth:    truth,
		edges:    make([]codebase.Edge, len(truth.Dependencies)),
		position: make(map[codebase.Edge]int, len(truth.Dependencies)),
		files:    make(map[string]bool, len(truth.Modules)),
	}
	for file := range truth.Modules {
		s.files[file] = true
	}
	for i, dependency := range truth.Dependencies {
		s.edges[i] = dependency.Edge
		s.files[dependency.Source], s.files[dependency.Target] = true, true
	}
	s.edges = distinct(s.edges)
	for i, edge := range s.edges {
		s.position[edge] = i
	}
	s.folders = foldersOf(s.files)
	s.spellings = sync.OnceValue(func() *spellings { return newSpellings(s.files, s.folders) })
	return s
}

// Run scores the beliefs and the action log of one run. The log may be empty.
func (s *Scorer) Run(beliefs []*belief.Belief, log []explore.Entry) (*Report, error) {
	if len(beliefs) == 0 {
		return nil, ErrNoBelief
	}
	if err := checkSteps(beliefs, log); err != nil {
		return nil, err
	}
	return s.report(beliefs[len(beliefs)-1], s.probes(beliefs), log), nil
}

func (s *Scorer) report(last *belief.Belief, probes []Probe, log []explore.Entry) *Report {
	return &Report{Accuracy: s.Accuracy(last), Exploration: exploration(probes, log), Probes: probes}
}

func checkSteps(beliefs []*belief.Belief, log []explore.Entry) error {
	lastStep := 0
	for _, b := range beliefs {
		lastStep = max(lastStep, b.Step)
	}
	for _, entry := range log {
		lastStep = max(lastStep, entry.Step)
	}
	if lastStep > explore.MaxStep {
		return fmt.Errorf("step %d is past the limit of %d", lastStep, explore.MaxStep)
	}
	return nil
}
