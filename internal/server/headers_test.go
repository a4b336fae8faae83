package server

import (
	"net/http"
	"strings"
	"testing"
)

func TestARuleThatCannotBeFollowedIsAnError(t *testing.T) {
	for _, text := range []string{"\nA: b", "\n/exact", "\n/*/x/*", "\n/:name/*", "/*\n  ! Detached"} {
		if _, err := parseHeaderRules(text); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func FuzzHeaderRules(f *testing.F) {
	f.Add("# All\n/*\n  A: b: c\n\n/assets/*\n  D: e\n")
	f.Fuzz(func(t *testing.T, text string) {
		rules, _ := parseHeaderRules(text)
		for i, rule := range rules {
			header := http.Header{}
			rules[:i+1].apply(rule.prefix+"file", header)
			if header.Get(rule.name) != rule.value || !strings.Contains(text, rule.name+": "+rule.value) {
				t.Errorf("%+v gives %v", rule, header)
			}
		}
	})
}
