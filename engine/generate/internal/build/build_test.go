package build

import (
	"reflect"
	"strings"
	"testing"

	"tocs/engine/codebase"
	"tocs/engine/generate/internal/render"
)

func TestChangingAPlanChangesOnlyWhatNamesTheChange(t *testing.T) {
	for _, pattern := range Patterns() {
		p, err := Plan(codebase.Origin{Seed: 7, Pattern: pattern, Complexity: "medium", Naming: "paper", Version: 1})
		if err != nil {
			t.Fatal(err)
		}
		before := render.Codebase(p)
		if !reflect.DeepEqual(before, render.Codebase(p)) {
			t.Fatalf("%s: one plan renders in two ways", pattern)
		}
		moved := p.Links[0].To
		old := moved.Name
		moved.Name = "renamed"
		after := render.Codebase(p)
		for _, file := range p.Files {
			if text := before.Files[file.Path()]; file != moved && strings.Contains(text, old) == (text == after.Files[file.Path()]) {
				t.Errorf("%s: %s should change exactly if it names %s", pattern, file.Path(), old)
			}
		}
		if len(after.Truth.Modules[moved.Path()].Exports) == 0 {
			t.Errorf("%s: the truth does not follow the renaming", pattern)
		}
	}
}
