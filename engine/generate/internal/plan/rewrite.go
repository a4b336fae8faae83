package plan

import (
	"slices"
	"strconv"

	"tocs/engine/generate/internal/snippet"
)

// Copy returns a part whose names can be bound anew without changing p.
func (p *Part) Copy() *Part {
	own := *p
	own.bindings = slices.Clone(p.bindings)
	return &own
}

// Rewrite replaces each line that the innermost part would write, includes
// expanded, with the lines that edit returns for it. The part gets a template of
// its own, so no other part changes. A part can be rewritten once.
func (s Scope) Rewrite(edit func(line snippet.Line, scope Scope) []snippet.Line) {
	part := s[len(s)-1]
	own := *part.Snippet
	own.Lines = nil
	for i, line := range part.Snippet.Lines {
		switch {
		case !s.keeps(&line):
		case line.Include == "":
			own.Lines = append(own.Lines, edit(line, s)...)
		default:
			var copies []*Part
			for _, included := range s.included(line.Include) {
				copies = append(copies, included.Copy())
				append(s, copies[len(copies)-1]).Rewrite(edit)
			}
			line.Include = "line " + strconv.Itoa(i)
			part.binding(line.Include).Parts = copies
			own.Lines = append(own.Lines, line)
		}
	}
	part.Snippet = &own
}

// Surround puts lines before and after those of the part's template.
func (p *Part) Surround(before, after []snippet.Line) {
	own := *p.Snippet
	own.Lines = slices.Concat(before, own.Lines, after)
	p.Snippet = &own
}
