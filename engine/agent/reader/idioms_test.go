package reader_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"testing"
	"testing/fstest"

	"tocs/engine/codebase"
	"tocs/engine/record"
	"tocs/engine/score"
)

var samples = []string{"functions", "events", "container", "hooks", "adapters", "commands"}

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

func TestTheSamplesTruthIsWhatTheirCodeDoes(t *testing.T) {
	const checker = "../../../tools/truth/check_truth.py"
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not on the PATH")
	}
	for _, name := range samples {
		c, files := sample(t, name), fstest.MapFS{}
		truth, err := json.Marshal(c.Truth)
		if err != nil {
			t.Fatal(err)
		}
		files["ground_truth.json"] = &fstest.MapFile{Data: truth}
		files["test_nothing.py"] = &fstest.MapFile{Data: []byte("import unittest\nclass T(unittest.TestCase):\n def test(self): pass\n")}
		for path, text := range c.Files {
			files[path] = &fstest.MapFile{Data: []byte(text)}
		}
		folder := t.TempDir()
		if err := os.CopyFS(folder, files); err != nil {
			t.Fatal(err)
		}
		if output, err := exec.CommandContext(t.Context(), "python3", "-BS", checker, folder).CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", name, err, output)
		}
	}
}
