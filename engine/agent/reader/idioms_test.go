package reader_test

import (
	"slices"
	"testing"

	"tocs/engine/codebase"
	"tocs/engine/record"
	"tocs/engine/score"
)

var samples = []string{"functions", "events", "container", "hooks"}

func TestOtherIdiomsAreReadExactly(t *testing.T) {
	for _, name := range samples {
		for _, mode := range []record.Mode{record.Active, record.PassiveFull} {
			t.Run(name+"/"+string(mode), func(t *testing.T) {
				c, rules := sample(t, name), unlimited()
				rules.Mode = mode
				r := play(t, c, rules)
				if r.Status != record.Done {
					t.Errorf("the run ended as %s", r.Status)
				}
				believed := lastBelief(r).Edges()
				for _, dependency := range c.Truth.Dependencies {
					if i := slices.Index(believed, dependency.Edge); i >= 0 {
						believed = slices.Delete(believed, i, i+1)
					} else {
						t.Errorf("missed %v", dependency.Edge)
					}
				}
				for _, wrong := range believed {
					t.Errorf("invented %v", wrong)
				}
			})
		}
	}
}

func TestOtherIdiomsWithTheDefaults(t *testing.T) {
	for _, name := range samples {
		c := sample(t, name)
		f1 := score.New(&c.Truth).Edges(lastBelief(play(t, c, record.DefaultRules()))).Rates().F1
		if t.Logf("%s: %.3f", name, f1); f1 < 0.85 {
			t.Errorf("%s: edge F1 is %.3f", name, f1)
		}
	}
}

func TestRulesAreCheckedAgainstTheCode(t *testing.T) {
	var got []codebase.Constraint
	for _, invariant := range lastBelief(play(t, sample(t, "events"), unlimited())).Invariants {
		got = append(got, *invariant.Structured)
	}
	// The note's fourth rule is broken by listeners/fax.py.
	want := []codebase.Constraint{
		{Type: codebase.ForbiddenEdge, Src: "shop/core", Dst: "shop/listeners"},
		{Type: codebase.InterfaceOnly, Dst: "shop/core/bus.py", Via: "shop/app.py"},
		{Type: codebase.ValidationChain, Src: "shop/listeners/billing.py", Dst: "shop/listeners/stock.py"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
