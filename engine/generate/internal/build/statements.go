package build

import (
	"cmp"
	"strconv"

	"tocs/engine/codebase"
	"tocs/engine/generate/internal/plan"
	"tocs/engine/generate/internal/snippet"
)

// plant words a rule, draws a reason for it, and states both in the codebase:
// in a test, in the notes or in the docstring of a module that it is about.
func (b *builder) plant(kind codebase.ConstraintType, c claim) *plan.Rule {
	topic := cmp.Or(c.pattern, string(kind))
	mark := "rule-" + strconv.Itoa(len(b.plan.Rules))
	wording := &plan.Part{Extra: snippet.Named("rule/" + topic), Mark: mark}
	wording.Expect(5).Point("src", c.src).Point("dst", c.dst).Point("via", c.via)
	wording.SetLine("statement", b.phrase("rule/"+topic)).SetLine("reason", b.phrase("why/"+topic))

	venue, home := b.notes, cmp.Or(c.dst.File, c.src.File)
	if kind == codebase.ForbiddenEdge {
		home = c.src.File
	}
	test := snippet.Find("check/" + topic)
	switch roll := b.prose.below(100); {
	case roll < 30 && test != nil:
		venue, wording.Snippet = b.checksFile(), test
		venue.Add("checks", wording.Set("number", strconv.Itoa(len(b.plan.Rules)+1)))
	case roll < 65 && home != nil:
		venue, wording.Snippet = home, snippet.Named("statement/remark")
		venue.Remarks = append(venue.Remarks, wording)
	default:
		wording.Snippet = snippet.Named("statement/note")
		venue.Add("rules", wording)
	}
	rule := &plan.Rule{
		Type: kind, Src: c.src, Dst: c.dst, Via: c.via, Pattern: c.pattern,
		Wording: wording, Evidence: []plan.Anchor{at(venue, mark)},
	}
	b.plan.Rules = append(b.plan.Rules, rule)
	return rule
}

func (b *builder) checksFile() *plan.File {
	if b.checks == nil {
		b.checks = b.addTest("test/architecture", b.prose.word("test_architecture test_structure test_layout"))
	}
	return b.checks
}

func (b *builder) addTest(template, name string) *plan.File {
	return b.add(plan.Test, snippet.Named(template), b.tests, name, ".py")
}

// addTests adds a run of the whole program, and unit tests of a few workers.
// They include every decoy that calls a partner, so that each written call runs.
func (b *builder) addTests() {
	b.addTest("test/smoke", "test_smoke")
	var units *plan.File
	for i, w := range shuffled(b.prose, b.workers) {
		partnered := !w.plain && !w.live && w.Folder != b.stores
		if !partnered && (i >= 4 || !w.plain || w.needs != nil) {
			continue
		}
		if units == nil {
			units = b.addTest("test/units", "test_"+b.terms.Get("unit")+"s")
		}
		test := plan.NewPart(snippet.Named(b.pattern.name+"/test")).Use("tested", w.File).Flag("partnered", partnered)
		units.Add("cases", test.Set("hook", w.Get("hook")).Set("case", snakeCase(w.class)))
	}
}

func snakeCase(name string) string {
	snake := make([]byte, 0, len(name)+2)
	for i, c := range []byte(name) {
		if 'A' <= c && c <= 'Z' {
			if c += 'a' - 'A'; i > 0 {
				snake = append(snake, '_')
			}
		}
		snake = append(snake, c)
	}
	return string(snake)
}
