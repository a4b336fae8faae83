package render

import (
	"strings"

	"tocs/engine/codebase"
)

// export records the name that a top-level "def" or "class" line defines, if it
// is public. A template keeps each signature on one line.
func (out *written) export(header string) {
	keyword, rest, _ := strings.Cut(header, " ")
	name := rest[:strings.IndexAny(rest, "(:")]
	if name[0] == '_' {
		return
	}
	out.exports = append(out.exports, name)
	if keyword != "def" {
		return
	}
	params, result, _ := strings.Cut(rest[len(name)+1:], ") -> ")
	out.functions = append(out.functions, codebase.Contract{
		Name:      name,
		Module:    out.path,
		Signature: codebase.Signature{Params: paramsOf(params), ReturnType: strings.TrimSuffix(result, ":")},
		Callers:   []string{},
	})
}

func paramsOf(list string) []codebase.Param {
	params := []codebase.Param{}
	depth, start := 0, 0
	for i := range len(list) {
		switch list[i] {
		case '[':
			depth++
		case ']':
			depth--
		case ',':
			if depth == 0 {
				params, start = append(params, paramOf(list[start:i])), i+len(", ")
			}
		}
	}
	if start < len(list) {
		params = append(params, paramOf(list[start:]))
	}
	return params
}

func paramOf(text string) codebase.Param {
	text, _, hasDefault := strings.Cut(text, " = ")
	name, hint, _ := strings.Cut(text, ": ")
	return codebase.Param{Name: name, TypeHint: hint, HasDefault: hasDefault}
}
