package render

import (
	"strconv"

	"tocs/engine/generate/internal/plan"
)

// jsonValue writes a config value, and marks each line that names a module. The
// strings come from templates and need no escapes.
func (w *writer) jsonValue(value any, indent int) {
	switch value := value.(type) {
	case plan.Object:
		w.jsonBlock("{", "}", len(value), indent, func(i int) {
			w.put(`"`, value[i].Key, `": `)
			w.jsonValue(value[i].Value, indent+2)
		})
	case []any:
		w.jsonBlock("[", "]", len(value), indent, func(i int) { w.jsonValue(value[i], indent+2) })
	case plan.Target:
		w.out.marks = append(w.out.marks, mark{entry: value.File, line: w.lines + 1})
		w.put(`"`, value.Prefix, value.File.Mention(value.Form), value.Suffix, `"`)
	case plan.Raw:
		w.put(string(value))
	case string:
		w.put(`"`, value, `"`)
	case int:
		w.put(strconv.Itoa(value))
	case bool:
		w.put(strconv.FormatBool(value))
	default:
		panic("a config value has a type that plan.Object does not list")
	}
}

func (w *writer) jsonBlock(opening, closing string, count, indent int, item func(int)) {
	w.put(opening)
	for i := range count {
		if i > 0 {
			w.put(",")
		}
		w.newline()
		w.pad(indent + 2)
		item(i)
	}
	if count > 0 {
		w.newline()
		w.pad(indent)
	}
	w.put(closing)
}
