package generate_test

import (
	"hash/fnv"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"tocs/engine/codebase"
	"tocs/engine/generate"
)

// shape hashes a graph by colour refinement, so names play no part. Equal graphs
// get equal hashes, so distinct hashes count distinct graphs from below.
func shape(truth *codebase.Truth) uint64 {
	scramble := func(x uint64) uint64 { return ((x ^ x>>31) + 1) * 0x9E3779B97F4A7C15 >> 1 }
	colours := map[string]uint64{}
	for range 3 {
		next := make(map[string]uint64, len(truth.Modules))
		for _, edge := range truth.Dependencies {
			kind := fnv.New64()
			kind.Write([]byte(edge.Type))
			next[edge.Source] += scramble(scramble(colours[edge.Target] ^ kind.Sum64()))
			next[edge.Target] += scramble(scramble(colours[edge.Source] ^ ^kind.Sum64()))
		}
		colours = next
	}
	var sum uint64
	for module := range truth.Modules {
		sum += scramble(scramble(colours[module]))
	}
	return sum
}

func TestSeedsGiveDistinctShapes(t *testing.T) {
	if testing.Short() {
		t.Skip("generates 4,000 codebases")
	}
	for _, pattern := range generate.Patterns() {
		origin, shapes := generate.Default(), map[uint64]bool{}
		origin.Pattern = pattern
		for origin.Seed = 0; origin.Seed < 1000; origin.Seed++ {
			shapes[shape(&generated(t, origin).Truth)] = true
		}
		if t.Logf("%s: %d shapes", pattern, len(shapes)); len(shapes) < 990 {
			t.Errorf("%s: want at least 990", pattern)
		}
	}
}

func TestNamingLeavesTheShapeAlone(t *testing.T) {
	for _, origin := range kinds() {
		paper := origin
		paper.Naming = "paper"
		if shape(&generated(t, origin).Truth) != shape(&generated(t, paper).Truth) {
			t.Errorf("%v has another shape under paper naming", origin)
		}
	}
}

// contest counts how often one side of a comparison is the greater. Ties count half.
type contest struct{ wins, rounds float64 }

func (c *contest) add(comparison int) {
	c.rounds++
	c.wins += float64(1+max(-1, min(1, comparison))) / 2
}

// Among the workers of one folder, neither name nor size tells the wired from
// the decoys, or the sender of a flow from its receiver: each contest is near even.
func TestNamesAndSizesGiveNoEdgeAway(t *testing.T) {
	if testing.Short() {
		t.Skip("generates 1,200 codebases")
	}
	for _, pattern := range generate.Patterns() {
		contests := map[string]*contest{"wired name": {}, "wired size": {}, "sender name": {}, "sender size": {}}
		origin := generate.Default()
		origin.Pattern = pattern
		for origin.Seed = 0; origin.Seed < 300; origin.Seed++ {
			c := generated(t, origin)
			compare := func(side, a, b string) {
				contests[side+" name"].add(strings.Compare(path.Base(a), path.Base(b)))
				contests[side+" size"].add(len(c.Files[a]) - len(c.Files[b]))
			}
			wired := map[string]bool{}
			for _, edge := range c.Truth.Dependencies {
				switch edge.Type {
				case codebase.RegistryWires:
					wired[edge.Target] = true
				case codebase.DataFlowsTo:
					compare("sender", edge.Source, edge.Target)
				}
			}
			for decoy := range c.Truth.Modules {
				for live := range wired {
					if !wired[decoy] && strings.HasPrefix(path.Base(decoy), "mod_") && path.Dir(decoy) == path.Dir(live) {
						compare("wired", live, decoy)
					}
				}
			}
		}
		for _, name := range slices.Sorted(maps.Keys(contests)) {
			share := contests[name].wins / contests[name].rounds
			if t.Logf("%s: %s is the greater in %.3f of pairs", pattern, name, share); !(share > .44 && share < .56) {
				t.Errorf("%s: %s tells too much", pattern, name)
			}
		}
	}
}
