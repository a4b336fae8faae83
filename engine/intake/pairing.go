package intake

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/engine/generate"
)

// codebaseFor picks what a run is scored against: the caller's choice, the truth
// with the run's id, the run's seed, or the truth that fits it best.
func (b *batch) codebaseFor(r run, options Options) (*codebase.Codebase, *codebase.Origin, error) {
	if options.Codebase != nil {
		return options.Codebase, options.Origin, nil
	}
	for _, truth := range b.truths {
		if r.codebaseID != "" && truth.codebase.Truth.ID == r.codebaseID && (r.origin == nil || len(truth.codebase.Files) > 0) {
			return truth.codebase, r.origin, nil
		}
	}
	if r.origin != nil {
		c, err := generate.Generate(*r.origin)
		return c, r.origin, err
	}
	// With several truths at hand, a run that names another is simply missing its own.
	if len(b.truths) == 0 || len(b.truths) > 1 && r.codebaseID != "" {
		if r.codebaseID == "" {
			return nil, nil, ErrNoTruth
		}
		return nil, nil, fmt.Errorf("%w (codebase_id %.80q)", ErrNoTruth, r.codebaseID)
	}
	best := slices.MaxFunc(b.truths, func(x, y truthFile) int {
		return cmp.Or(
			cmp.Compare(sharedPrefix(path.Dir(r.name)+"/", x.name, "/"), sharedPrefix(path.Dir(r.name)+"/", y.name, "/")),
			cmp.Compare(knownShare(r, x.codebase), knownShare(r, y.codebase)),
		)
	})
	return best.codebase, nil, nil
}

// logFor picks a run's action log: the caller's choice, the run's own, or the
// file whose name is most like the run's. A tie picks none, since a guess would
// give figures that look right.
func (b *batch) logFor(r run, options Options) []explore.Entry {
	if options.Log != nil {
		return options.Log
	}
	if r.log != nil {
		return r.log
	}
	var best []explore.Entry
	most := -1
	for _, log := range b.logs {
		if len(b.runs) > 1 && !b.isNearestRun(r, log) {
			continue
		}
		if likeness := likeness(r.name, log.name); likeness > most {
			best, most = log.entries, likeness
		} else if likeness == most {
			best = nil
		}
	}
	return best
}

func (b *batch) isNearestRun(r run, log logFile) bool {
	own := likeness(r.name, log.name)
	return !slices.ContainsFunc(b.runs, func(other run) bool {
		return other.name != r.name && other.record == nil && likeness(other.name, log.name) >= own
	})
}

// likeness counts the characters that two paths share at their start and at their end.
func likeness(a, b string) int {
	n := sharedPrefix(a, b, "")
	for i := 1; i <= min(len(a), len(b)) && a[len(a)-i] == b[len(b)-i]; i++ {
		n++
	}
	return n
}

// sharedPrefix returns the length of the longest common prefix that ends in boundary.
func sharedPrefix(a, b, boundary string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return strings.LastIndex(a[:n], boundary) + len(boundary)
}
