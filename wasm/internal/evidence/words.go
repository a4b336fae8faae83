package evidence

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"tocs/engine/codebase"
	"tocs/wasm/internal/graph"
)

// Sentence says an edge in words: "a.py imports b.py".
func Sentence(edge codebase.Edge) g.Node {
	return g.Group{h.Code(g.Text(edge.Source)), g.Text(" " + graph.LookOf(edge.Type).Verb + " "), h.Code(g.Text(edge.Target))}
}

// Rule says a constraint in words.
func Rule(rule codebase.Constraint) string {
	switch rule.Type {
	case codebase.ForbiddenEdge:
		return rule.Src + " must not import " + rule.Dst + "."
	case codebase.InterfaceOnly:
		return rule.Dst + " is reached only through " + rule.Via + "."
	case codebase.ValidationChain:
		return "Data must pass " + rule.Src + " before " + rule.Dst + "."
	case codebase.KeepsConvention:
		return rule.Src + " keeps a convention: " + meaning(codebase.Conventions(), rule.Pattern)
	case codebase.ServesPurpose:
		return rule.Src + " is there for a purpose: " + meaning(codebase.Purposes(), rule.Pattern)
	}
	return "A rule of the unknown type " + string(rule.Type) + "."
}

func meaning(terms []codebase.Term, name string) string {
	if i := slices.IndexFunc(terms, func(term codebase.Term) bool { return term.Name == name }); i >= 0 {
		return "it " + terms[i].Meaning + "."
	}
	return name + "."
}

// Invariant returns why a true invariant was laid down, and the lines that state it. The note may be nil.
func Invariant(c *codebase.Codebase, invariant codebase.Invariant, note Note) g.Node {
	lines := Lines(c, invariant.Evidence, note)
	if len(invariant.Evidence) == 0 && len(invariant.EvidenceFiles) > 0 {
		lines = h.P(h.B(g.Text("Shown in:")), g.Map(invariant.EvidenceFiles, func(file string) g.Node {
			return g.Group{g.Text(" "), h.Code(g.Text(file))}
		}))
	}
	return g.Group{g.If(invariant.Rationale != "", h.P(h.B(g.Text("Why: ")), g.Text(invariant.Rationale))), lines}
}
