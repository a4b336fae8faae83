package rules_test

import (
	"strings"
	"testing"

	"tocs/engine/agent/reader/internal/rules"
)

func found(path, text string) string {
	var words []string
	for _, rule := range rules.Find(path, text) {
		words = append(words, string(rule.Type), rule.Src, rule.Dst, rule.Via, rule.Pattern)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestSentences(t *testing.T) {
	for sentence, want := range map[string]string{
		"`ui/` should never import `db/`.":               "FORBIDDEN_EDGE ui/ db/",
		"Do not import db.py from ui.py.":                "FORBIDDEN_EDGE ui.py db.py",
		"db.py must not be imported by ui.py.":           "FORBIDDEN_EDGE ui.py db.py",
		"db.py is reached only via api.py.":              "INTERFACE_ONLY db.py api.py",
		"Only api.py may call db.py.":                    "INTERFACE_ONLY db.py api.py",
		"check.py must run before save.py.":              "VALIDATION_CHAIN check.py save.py",
		"Before save.py, rows must pass check.py.":       "VALIDATION_CHAIN check.py save.py",
		"save.py has to come after check.py.":            "VALIDATION_CHAIN check.py save.py",
		"fmt.py keeps no state between calls.":           "INVARIANT fmt.py stateless",
		"fmt.py must not throw.":                         "INVARIANT fmt.py never_raises",
		"types.py exists to avoid a circular import.":    "PURPOSE types.py break_import_cycle",
		"a.py hands its result to b.py.":                 "",
		"a.py used to run before b.py, and must not now": "",
		"It must be fast.":                               "",
	} {
		if got := found("README.md", sentence); got != want {
			t.Errorf("%s: got %q, want %q", sentence, got, want)
		}
	}
}

func TestCommentsAndDocstrings(t *testing.T) {
	source := "\"\"\"This module may not\nimport db/.\"\"\"\n# a.py must never\n# import b.py\nx = 1\n# c.py must not\ny = 2\n# import d.py\n"
	if got, want := found("p/m.py", source), "FORBIDDEN_EDGE this.py db/ FORBIDDEN_EDGE a.py b.py"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
