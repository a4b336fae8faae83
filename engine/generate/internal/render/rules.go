package render

import (
	"slices"
	"strconv"

	"tocs/engine/codebase"
	"tocs/engine/generate/internal/plan"
)

// addRule adds a rule's invariant and its rationale.
func (l *ledger) addRule(rule *plan.Rule) {
	scope := l.plan.Scope(rule.Wording)
	number := strconv.Itoa(len(l.truth.Invariants) + 1)
	invariant := codebase.Invariant{
		ID:          "inv-" + number,
		Type:        rule.Type.InvariantType(),
		Description: l.say("statement", scope),
		Structured: &codebase.Constraint{
			Type: rule.Type, Src: rule.Src.Path(), Dst: rule.Dst.Path(), Via: rule.Via.Path(), Pattern: rule.Pattern,
		},
		InvolvedModules: l.involved(rule),
		Rationale:       l.say("reason", scope),
		Evidence:        l.locate(rule.Evidence),
	}
	for _, anchor := range rule.Evidence {
		invariant.EvidenceTypes = appendNew(invariant.EvidenceTypes, evidenceType(anchor))
		invariant.EvidenceFiles = appendNew(invariant.EvidenceFiles, l.files[anchor.File].path)
	}
	l.truth.Invariants = append(l.truth.Invariants, invariant)
	l.truth.Rationales = append(l.truth.Rationales, codebase.Rationale{
		ID:                "why-" + number,
		Question:          l.say("question", scope),
		Answer:            invariant.Rationale,
		AffectedModules:   slices.Clone(invariant.InvolvedModules),
		DownstreamEffects: []string{l.say("effect", scope)},
		Evidence:          []codebase.Location{invariant.Evidence[0]},
	})
}

func (l *ledger) involved(rule *plan.Rule) []string {
	var paths []string
	for _, file := range l.plan.Files {
		if file.Kind == plan.Component && (rule.Src.Holds(file) || rule.Dst.Holds(file) || rule.Via.Holds(file)) {
			paths = append(paths, l.files[file].path)
		}
	}
	slices.Sort(paths)
	return paths
}

func evidenceType(anchor plan.Anchor) string {
	switch {
	case anchor.File.Kind == plan.Test:
		return "test"
	case anchor.Mark == "guard":
		return "runtime_check"
	}
	return "documentation"
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
