package generate

import (
	"tocs/engine/codebase"
	"tocs/engine/generate/internal/build"
	"tocs/engine/generate/internal/render"
)

// Change returns an origin's codebase as it is after a change, with what an
// agent is told of that change. Files that the change does not touch keep their
// bytes, and a rule that it breaks leaves the truth. After a sham, code and
// truth are the same as before.
func Change(origin codebase.Origin, kind codebase.ChangeKind) (*codebase.Codebase, codebase.Change, error) {
	old, err := Generate(origin)
	if err != nil {
		return nil, codebase.Change{}, err
	}
	changed, err := build.Change(origin, &old.Truth, kind)
	if err != nil {
		return nil, codebase.Change{}, err
	}
	next := render.Codebase(changed.Plan)
	if changed.Report != "" {
		next.Files[changed.Report] = changed.ReportText
	}
	return next, changed.Change, nil
}

// Questions returns up to ten questions on which change would break a rule of an
// origin's codebase, then up to ten on why a rule was made. Each has four options.
func Questions(origin codebase.Origin) ([]codebase.Question, error) {
	c, err := Generate(origin)
	if err != nil {
		return nil, err
	}
	return build.Questions(origin, &c.Truth)
}
