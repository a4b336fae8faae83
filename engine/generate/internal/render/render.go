// Package render writes a plan out as files and truth. The step that writes an
// import, a call or a config entry records its line, so the two cannot drift apart.
package render

import (
	"slices"

	"tocs/engine/codebase"
	"tocs/engine/generate/internal/plan"
)

// written is a file with what was recorded while writing it.
type written struct {
	path, text string
	// summary is the first line of the docstring.
	summary   string
	imports   []use
	calls     []use
	marks     []mark
	exports   []string
	functions []codebase.Contract
}

// use is a line that imports or calls into another module.
type use struct {
	module *plan.File
	symbol string
	line   int
}

// mark is a line that a plan.Anchor can point at.
type mark struct {
	name  string
	entry *plan.File
	line  int
}

// Codebase writes the plan, which it leaves unchanged.
func Codebase(p *plan.Plan) *codebase.Codebase {
	w := newWriter(p)
	files := make(map[string]string, len(p.Files)+len(p.Folders)+1)
	all := make(map[*plan.File]*written, len(p.Files))
	var packages []*plan.Folder
	for _, file := range p.Files {
		out := w.write(file)
		all[file], files[out.path] = out, out.text
		if file.Extension == ".py" && !slices.Contains(packages, file.Folder) {
			packages = append(packages, file.Folder)
			files[file.Folder.Path()+"/__init__.py"] = ""
		}
	}
	return &codebase.Codebase{Files: files, Truth: truthOf(w, all)}
}

func (w *writer) write(file *plan.File) *written {
	w.start(file)
	switch file.Kind {
	case plan.Config:
		w.jsonValue(file.JSON, 0)
		w.newline()
	case plan.Text:
		w.plan.Scope(&file.Part).Walk(w.textLine)
	default:
		w.python()
	}
	w.out.text = string(w.text)
	return w.out
}
