package blind

import (
	"math"
	"slices"
	"testing"

	"tocs/engine/generate"
)

func TestNeverLearnsFromTheCodebaseUnderTest(t *testing.T) {
	origin, kind := generate.Default(), generate.Default()
	origin.Seed, kind.Seed = math.MaxUint32, 0
	c, err := generate.Generate(origin)
	if err != nil {
		t.Fatal(err)
	}
	seen := newListing(c.Paths())
	learned, err := modelFor(kind, seen)
	if err != nil {
		t.Fatal(err)
	}
	if len(learned.studied) != lessons-1 || slices.Contains(learned.studied, seen.fingerprint) {
		t.Errorf("learned from %d codebases, want all %d but the one under test", len(learned.studied), lessons)
	}
}

func TestBestCutsWhereExpectedF1Peaks(t *testing.T) {
	// 1.8 truths are expected. One claim scores 1.8/2.8, two 3/3.8, three 3.6/4.8.
	got := best([]candidate[string]{{"c", .3}, {"a", .9}, {"b", .6}}, 0)
	if want := []candidate[string]{{"a", .9}, {"b", .6}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkLearn(b *testing.B) {
	for b.Loop() {
		if _, err := learn(generate.Default(), nil); err != nil {
			b.Fatal(err)
		}
	}
}
