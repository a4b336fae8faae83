// Package scene derives what the screen shows from a record and a step.
//
// It accepts any record: one that is still growing, failed or unscored, one
// without source files or actions, and one whose beliefs name files that do not
// exist. A scene holds nothing of the truth but scores, unless it is revealed.
package scene

import (
	"maps"
	"path"
	"slices"

	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/record"
	"tocs/engine/score"
)

// Run is a record with what all of its scenes share. It does not change.
type Run struct {
	Record *record.Record
	Result *episode.Result
	Scorer *score.Scorer
	// Last is the last step at which anything happened.
	Last int
	// Modules lists the codebase's components, sorted.
	Modules []string
	// Strays lists the other paths that a believed edge names, in order of first mention.
	Strays []string

	folders map[string]bool
	probes  []probe
}

// probe is one readable belief, judged.
type probe struct {
	step    int
	belief  *belief.Belief
	verdict score.EdgeVerdict
	edges   []codebase.Edge // all that it claims, resolved and sorted
}

// Of scores a record and prepares its scenes. The record must not change afterwards.
func Of(r *record.Record) *Run {
	c := r.Codebase()
	run := &Run{Record: r, Result: episode.Score(r), Scorer: score.New(&c.Truth), folders: map[string]bool{}}
	modules := modulesOf(c)
	run.Modules = slices.Sorted(maps.Keys(modules))
	for _, file := range slices.Concat(run.Modules, c.Paths(), c.Binaries) {
		for folder := path.Dir(file); len(folder) > 0 && !run.folders[folder]; folder = path.Dir(folder) {
			run.folders[folder] = true
		}
	}
	for _, event := range r.Events {
		run.Last = max(run.Last, event.Step)
		if event.Belief != nil {
			run.addProbe(event, modules)
		}
	}
	return run
}

func modulesOf(c *codebase.Codebase) map[string]bool {
	modules := map[string]bool{}
	for file := range c.Files {
		if codebase.IsComponent(file) {
			modules[file] = true
		}
	}
	for file := range c.Truth.Modules {
		modules[file] = true
	}
	for _, edge := range c.Truth.Dependencies {
		modules[edge.Source], modules[edge.Target] = true, true
	}
	return modules
}

func (run *Run) addProbe(event record.Event, placed map[string]bool) {
	verdict := run.Scorer.Edges(event.Belief)
	edges := slices.Concat(verdict.Right, verdict.Wrong)
	slices.SortFunc(edges, codebase.Edge.Compare)
	run.probes = append(run.probes, probe{event.Step, event.Belief, verdict, edges})
	for _, edge := range verdict.Wrong {
		for _, end := range []string{edge.Source, edge.Target} {
			if !placed[end] {
				placed[end] = true
				run.Strays = append(run.Strays, end)
			}
		}
	}
}

// Point is the score of the edges of one belief.
type Point struct {
	Step int
	score.Rates
}

// Curve returns the score at each readable probe, in order.
func (run *Run) Curve() []Point {
	points := make([]Point, len(run.probes))
	for i, p := range run.probes {
		points[i] = Point{p.step, p.verdict.Rates()}
	}
	return points
}
