package plan

import (
	"slices"

	"tocs/engine/generate/internal/snippet"
)

// Survey is what a component's code will import, call and do once it is written.
type Survey struct {
	Imports, Calls []*File
	Traits         snippet.Traits
}

// Survey reads a file's plan without writing it.
func (p *Plan) Survey(file *File) Survey {
	var survey Survey
	p.Scope(&file.Part).walk(0, true, func(line *snippet.Line, scope Scope, _ int) {
		survey.Traits |= line.Traits
		for i := range line.Tokens {
			token := &line.Tokens[i]
			if token.Kind != snippet.Reference {
				continue
			}
			module, symbol := scope.Resolve(token)
			if module == nil || module == file {
				continue
			}
			survey.Imports = appendNew(survey.Imports, module)
			if IsCall(token, symbol) {
				survey.Calls = appendNew(survey.Calls, module)
			}
		}
	})
	return survey
}

func appendNew(files []*File, file *File) []*File {
	if slices.Contains(files, file) {
		return files
	}
	return append(files, file)
}
