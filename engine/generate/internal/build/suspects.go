package build

import (
	"slices"

	"tocs/engine/codebase"
	"tocs/engine/generate/internal/plan"
	"tocs/engine/generate/internal/snippet"
)

// lineup draws the wrong suspects for a rule as the rule itself was drawn. It
// comes out short where too few places could have taken the rule's.
func (e *examiner) lineup(rule *plan.Rule) lineup {
	if rule.Type == codebase.ForbiddenEdge && rule.Dst.File != nil {
		return e.targetLineup(rule)
	}
	l := lineup{rule: rule, wording: snippet.Find("question/" + topicOf(rule)), suspects: []plan.Place{rule.Src}}
	switch rule.Type {
	case codebase.ForbiddenEdge:
		l.wording = snippet.Named("question/boundary-source")
	case codebase.InterfaceOnly:
		l.suspects[0] = rule.Dst
	}
	if l.wording == nil || l.suspects[0].File == nil {
		return lineup{}
	}
	// No place is the subject of two rules of a type, so no suspect may come twice either.
	for _, other := range e.alternatives(rule) {
		taken := slices.ContainsFunc(e.plan.Rules, func(r *plan.Rule) bool {
			return r.Type == rule.Type && (r.Src == other || r.Dst == other && r.Type != codebase.ForbiddenEdge)
		})
		if len(l.suspects) < optionCount && !taken && !slices.Contains(e.dealt[rule.Type], other) {
			l.suspects = appendNew(l.suspects, other)
		}
	}
	if len(l.suspects) == optionCount {
		e.dealt[rule.Type] = append(e.dealt[rule.Type], l.suspects...)
	}
	return l
}

// targetLineup varies the far side of a boundary.
func (e *examiner) targetLineup(rule *plan.Rule) lineup {
	l := lineup{rule: rule, wording: snippet.Named("question/boundary-target"), suspects: []plan.Place{rule.Dst}}
	for _, n := range shuffled(e.dice, e.graph) {
		if len(l.suspects) < optionCount && len(n.importers) > 0 && e.couldPart(rule.Src, place(n.File)) {
			l.suspects = append(l.suspects, place(n.File))
		}
	}
	return l
}

// couldPart reports whether two places are apart, and no rule says that they must be.
func (e *examiner) couldPart(src, dst plan.Place) bool {
	return !overlap(src, dst) && !e.graph.reaches(src, dst) && !slices.ContainsFunc(e.plan.Rules, func(r *plan.Rule) bool {
		return r.Type == codebase.ForbiddenEdge && overlap(r.Src, src) && overlap(r.Dst, dst)
	})
}

func overlap(a, b plan.Place) bool {
	return a == b || a.File != nil && b.Holds(a.File) || b.File != nil && a.Holds(b.File)
}

// alternatives returns, in random order, the modules that a rule could have been about.
func (e *examiner) alternatives(rule *plan.Rule) (places []plan.Place) {
	switch rule.Type {
	case codebase.InterfaceOnly:
		for _, c := range shuffled(e.dice, e.interfaceClaims(e.graph)) {
			places = append(places, c.dst)
		}
	case codebase.KeepsConvention:
		for _, c := range e.conventionClaims(e.graph, 4*len(e.graph)) {
			if c.pattern == rule.Pattern {
				places = append(places, c.src)
			}
		}
	case codebase.ValidationChain:
		for _, w := range shuffled(e.dice, e.workers) {
			if w.live && w.Snippet == rule.Src.File.Snippet {
				places = append(places, place(w.File))
			}
		}
	default:
		for _, n := range shuffled(e.dice, e.graph) {
			if len(n.Imports) > 0 && n.Folder != e.attic && e.couldPart(place(n.File), rule.Dst) {
				places = append(places, place(n.File))
			}
		}
	}
	return places
}
