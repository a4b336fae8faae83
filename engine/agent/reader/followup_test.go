package reader_test

import (
	"slices"
	"testing"

	"tocs/engine/agent"
	"tocs/engine/agent/reader"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/record"
)

func shop(changed map[string]string) *codebase.Codebase {
	c := &codebase.Codebase{Files: map[string]string{
		"shop/__main__.py": "from shop.till import ring\nring(3)\n",
		"shop/till.py":     "def ring(amount):\n    return amount\n",
		"shop/safe.py":     "def lock():\n    pass\n",
		"shop/NOTES.md":    "- till.py must never import safe.py. Thieves read\n  the till first.\n- safe.py may do no I/O. It is audited.\n",
	}}
	for path, text := range changed {
		if c.Files[path] = text; text == "" {
			delete(c.Files, path)
		}
	}
	return c
}

func afterChange(t *testing.T, message string, changed map[string]string) *record.Record {
	t.Helper()
	e, err := episode.Start(record.Setup{Agent: "reader", Rules: record.DefaultRules()}, shop(nil))
	if err == nil {
		err = e.ThenChange(shop(changed), codebase.Change{Kind: codebase.DependencyShift, Message: message})
	}
	if err == nil {
		err = e.Finish(t.Context(), reader.New())
	}
	if err != nil {
		t.Fatal(err)
	}
	return e.Record()
}

func TestReopensWhatAMessageNames(t *testing.T) {
	breach := map[string]string{"shop/till.py": "from shop import safe\ndef ring(amount, key):\n    safe.lock()\n"}
	for _, message := range []string{`File "shop/till.py", line 2`, "ring() failed", "Something in shop/ is wrong."} {
		b := lastBelief(afterChange(t, message, breach))
		expect(t, b, "shop/till.py CALLS_API shop/safe.py")
		if exports := b.Components["shop/till.py"].Exports; len(exports[0].Signature.Params) != 2 || len(b.Invariants) != 1 {
			t.Errorf("%s: %+v, %+v", message, exports, b.Invariants)
		}
	}
	moved := map[string]string{"shop/till.py": "", "shop/desk.py": "def ring(amount): ...\n", "shop/__main__.py": "from shop.desk import ring\nring(3)\n"}
	expect(t, lastBelief(afterChange(t, "No module named 'shop.till'", moved)), "shop/__main__.py IMPORTS shop/desk.py", "no shop/__main__.py IMPORTS shop/till.py")
	expect(t, lastBelief(afterChange(t, "shop/till.py now imports shop/safe.py.", nil)), "no shop/till.py IMPORTS shop/safe.py")
}

func TestAnswersFromItsContextAndLastBeliefAlone(t *testing.T) {
	var questions []codebase.Prompt
	for _, stem := range []string{"", "Well: ", "Now: ", "So: ", "And: ", "Then: ", "Next: ", "Last: "} {
		questions = append(questions,
			codebase.Prompt{Kind: codebase.ConstraintQuestion, Text: stem + "Which is harmful?", Options: []string{"safe.py imports till.py", "till.py imports safe.py", "till.py prints"}},
			codebase.Prompt{Kind: codebase.WhyQuestion, Text: stem + "Why keep till.py apart?", Options: []string{"It is audited.", "Thieves read the till first.", "Habit."}})
	}
	// knows reports whether every question of each kind gets its right answer.
	knows := func(history agent.History) [2]bool {
		choices, err := reader.New().(agent.Examinee).Choose(t.Context(), history, questions)
		if err != nil {
			t.Fatal(err)
		}
		all := [2]bool{true, true}
		for pair := range slices.Chunk(choices.Options, 2) {
			all = [2]bool{all[0] && pair[0] == 1, all[1] && pair[1] == 1}
		}
		return all
	}
	inView := agent.History{Rules: record.DefaultRules(), Events: opening(shop(nil), "shop/NOTES.md")}
	remembered, forgotten := agent.History{Rules: inView.Rules, Memory: believe(t, inView).Belief}, inView
	forgotten.Context, forgotten.Events = 50, opening(shop(nil), "shop/NOTES.md", "shop/till.py")
	if got := [][2]bool{knows(inView), knows(remembered), knows(forgotten)}; !slices.Equal(got, [][2]bool{{true, true}, {true, false}, {false, false}}) {
		t.Errorf("in view, remembered and forgotten, it knows %v", got)
	}
}
