package snippet

import (
	"slices"
	"strings"
	"testing"
)

func TestParsesEveryForm(t *testing.T) {
	snippets, err := parse("comment\n=== a/b\ndoc: A ${noun}.\n---\n\n    ?x ?!y z = ${m.f}(json.loads(${n:path})) #@call\n${>rest}\n")
	if err != nil {
		t.Fatal(err)
	}
	s := snippets[0]
	line := s.Lines[0]
	want := []Token{
		{Kind: Literal, Text: "z = "},
		{Kind: Reference, Text: "m.f", Slot: "m", Symbol: "f", Applied: true},
		{Kind: Literal, Text: "(json.loads("},
		{Kind: Mention, Text: "n:path", Slot: "n", Symbol: "path"},
		{Kind: Literal, Text: "))"},
	}
	if !slices.Equal(line.Tokens, want) || !slices.Equal(line.If, []Condition{{"x", true}, {"y", false}}) {
		t.Errorf("got %+v", line)
	}
	if line.Indent != 4 || line.Mark != "call" || s.Lines[1].Include != "rest" || s.Base() != "b" || s.Get("doc") != "A ${noun}." {
		t.Errorf("got %+v", s)
	}
}

func TestNamesTheLineOfAnError(t *testing.T) {
	for _, text := range []string{"=== a\nno colon", "=== a\ndoc: ${open", "=== a\ndoc: ${}"} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestInfersImports(t *testing.T) {
	for code, want := range map[string]string{
		"x: deque[Any] = defaultdict(re.compile)": "import re; from collections import defaultdict, deque; from typing import Any",
		"importlib.import_module(name)":           "import importlib",
		`update(score.real, "date", ratio.time)`:  "",
	} {
		needs, _ := analyse(code)
		if got := strings.ReplaceAll(strings.TrimSpace(string(needs.AppendStatements(nil))), "\n", "; "); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

// Whatever parses keeps all its text: the tokens of a line spell its source.
func FuzzParse(f *testing.F) {
	f.Add("=== a\nk: ${v}\n---\n  ?x ~${a.b}(${c:d}) #@m\n${>p}\n")
	f.Fuzz(func(t *testing.T, text string) {
		snippets, _ := parse(text)
		for _, s := range snippets {
			for _, line := range s.Lines {
				var spelled strings.Builder
				for _, token := range line.Tokens {
					if token.Kind == Literal {
						spelled.WriteString(token.Text)
					} else {
						spelled.WriteString("${" + token.Text + "}")
					}
				}
				if spelled.String() != line.Source {
					t.Errorf("%q became %q", line.Source, spelled.String())
				}
			}
		}
	})
}
