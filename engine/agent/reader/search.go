package reader

import (
	"strconv"
	"strings"

	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/codebase"
)

// searchLimit is how many files one SEARCH reports.
const searchLimit = 10

// search is one SEARCH with its result.
type search struct {
	text string
	hits []hit
}

// hit is a file that holds the text, with the lines that do.
type hit struct {
	path  string
	lines []int
}

func parseSearch(text, observation string) search {
	found := search{text: text}
	for line := range strings.Lines(observation) {
		at := strings.LastIndexByte(line, ':')
		if at <= 0 {
			continue
		}
		file := hit{path: line[:at]}
		for digits := range strings.SplitSeq(strings.TrimSpace(line[at+1:]), ",") {
			if number, err := strconv.Atoi(digits); err == nil {
				file.lines = append(file.lines, number)
			}
		}
		found.hits = append(found.hits, file)
	}
	return found
}

// importLines is the stretch of a file in which imports are expected. Line 1 is
// left out, since a name there is most often in the docstring.
const (
	firstImportLine = 2
	lastImportLine  = 18
)

func (h hit) amongImports() bool {
	for _, line := range h.lines {
		if firstImportLine <= line && line <= lastImportLine {
			return true
		}
	}
	return false
}

// addSearched reads a search for a module's name: a file that has it among its
// first lines imports that module.
func (k *knowledge) addSearched(v *view, found search) {
	module := v.moduleNamed(found.text, v.Tree.Files())
	if module == "" {
		return
	}
	calls := k.usage(v, module).callShare() >= 0.5
	for _, hit := range found.hits {
		if v.hasRead(hit.path) || !hit.amongImports() {
			continue
		}
		k.add(codebase.Edge{Source: hit.path, Target: module, Type: codebase.Imports}, searched)
		if calls {
			k.add(codebase.Edge{Source: hit.path, Target: module, Type: codebase.CallsAPI}, searchedCall)
		}
	}
}

// usage counts the files read that import a module, and those of them that call it.
type usage struct{ importers, callers int }

func (k *knowledge) usage(v *view, module string) usage {
	var u usage
	for edge, confidence := range k.edges {
		if edge.Target == module && edge.Type == codebase.Imports && confidence == written {
			if u.importers++; k.has(edge.Source, module, codebase.CallsAPI) {
				u.callers++
			}
		}
	}
	return u
}

func (u usage) callShare() float64 { return float64(u.callers) / float64(max(u.importers, 1)) }

// query returns the text that best finds the imports of a module, or "" if none would do.
func (v *view) query(module string, files []string) string {
	if stem := source.Stem(module); v.moduleNamed(stem, files) == module {
		return stem
	}
	return ""
}
