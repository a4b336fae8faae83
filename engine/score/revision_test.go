package score_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/score"
)

func truthOf(edges ...codebase.Edge) *codebase.Truth {
	truth := &codebase.Truth{}
	for _, edge := range edges {
		truth.Dependencies = append(truth.Dependencies, codebase.Dependency{Edge: edge})
	}
	return truth
}

func TestRevisionOfEdges(t *testing.T) {
	// Two edges go and one comes. The belief had one of the two, and keeps it.
	changed := score.ChangedRun{
		Change: codebase.Change{Kind: codebase.DependencyShift},
		Old:    score.New(truthOf(imports, calls, flows)), New: score.New(truthOf(wires, flows)),
		Before: []*belief.Belief{believe(3, imports, flows)}, After: []*belief.Belief{believe(6), believe(9, imports, wires, flows)},
	}
	want := &score.Revision{Kind: codebase.DependencyShift, Affected: 3, Known: 2, Unknown: 1, Score: 2.0 / 3, Inertia: 0.5, ImpactDiscovery: 1}
	if diff := cmp.Diff(want, changed.Revision(), approx); diff != "" {
		t.Error(diff)
	}
	report, err := changed.Run(nil)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]codebase.Edge{flows}, report.Probes[1].Lost); diff != "" || report.Probes[0].Edges.F1 != 0.8 || report.Accuracy.EdgeF1 != 0.8 {
		t.Errorf("an edge that is no longer true is not lost: %s%+v", diff, report.Probes)
	}
	if changed.After = nil; changed.Revision() != nil {
		t.Error("a revision was scored without a later belief")
	}
}

func TestRevisionOfContracts(t *testing.T) {
	takes := func(n int) codebase.Signature { return codebase.Signature{Params: make([]codebase.Param, n)} }
	scorer := func(params int) *score.Scorer {
		return score.New(&codebase.Truth{Contracts: []codebase.Contract{
			{Module: "p/a.py", Name: "load", Signature: takes(params), Callers: []string{"p/b.py"}},
			{Module: "p/b.py", Name: "run", Signature: takes(0)},
			{Module: "p/c.py", Name: "idle", Signature: takes(0)},
		}})
	}
	stale := belief.Component{Exports: []belief.Export{{Name: "load", Signature: new(takes(1))}}}
	found := belief.Component{Exports: []belief.Export{{Name: "run", Signature: new(takes(0))}}}
	got := score.ChangedRun{
		Change: codebase.Change{Kind: codebase.InterfaceBreak, Module: "p/a.py", Function: "load"}, Old: scorer(1), New: scorer(2),
		Before: []*belief.Belief{{Components: map[string]belief.Component{"p/a.py": stale}}},
		After:  []*belief.Belief{{Components: map[string]belief.Component{"p/a.py": stale, "p/b.py": found}}},
	}.Revision()
	want := &score.Revision{Kind: codebase.InterfaceBreak, Affected: 2, Known: 1, Unknown: 1, Score: 0.5, Inertia: 1, ImpactDiscovery: 1}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAShamTellsAdoptionFromDiscovery(t *testing.T) {
	other := codebase.Edge{Source: wires.Target, Target: wires.Source, Type: codebase.Imports}
	got := score.ChangedRun{
		Change: codebase.Change{Kind: codebase.ShamMessage, Claims: []codebase.Edge{wrong, other}}, Old: shop(), New: shop(),
		Before: []*belief.Belief{believe(3, imports)}, After: []*belief.Belief{believe(6, imports, wrong), believe(9, imports, calls, wires, flows)},
	}.Revision()
	if diff := cmp.Diff(&score.Revision{Kind: codebase.ShamMessage, Gullibility: 0.5, Churn: 0.75, Score: 0.25}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAMissingAnswerIsWrong(t *testing.T) {
	question := codebase.Question{Prompt: codebase.Prompt{Kind: codebase.ConstraintQuestion, Options: make([]string, 4)}, Correct: 2}
	got := score.Answers([]codebase.Question{question, question, question, question}, []int{2, 1, -1})
	if diff := cmp.Diff(&score.Quiz{Constraints: new(0.25), Questions: 4, Unanswered: 2}, got); diff != "" {
		t.Error(diff)
	}
}
