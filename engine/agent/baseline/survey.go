package baseline

import (
	"path"
	"slices"
	"strings"

	"tocs/engine/agent"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/engine/record"
	"tocs/internal/engine/python"
)

// survey is what the observations so far tell a rule-based agent.
type survey struct {
	// unlisted are the folders still to list, breadth first.
	unlisted []string
	// files and python are the known files, and those that end in .py, sorted.
	files, python []string
	// texts maps each opened file to what OPEN gave.
	texts map[string]string
}

func newSurvey(history agent.History) *survey {
	s := &survey{unlisted: []string{""}, texts: map[string]string{}}
	for i := range history.Events {
		event := &history.Events[i]
		if event.Kind != record.Acted {
			continue
		}
		entry, failed := event.Action.Argument, explore.Failed(event.Observation)
		switch event.Action.Type {
		case explore.List:
			s.unlisted = slices.DeleteFunc(s.unlisted, func(folder string) bool { return folder == entry })
			if !failed {
				s.addListing(entry, event.Observation)
			}
		case explore.Open:
			s.texts[entry] = event.Observation
			if !failed {
				s.files = append(s.files, entry)
			}
		}
	}
	slices.Sort(s.files)
	s.files = slices.Compact(s.files)
	for _, file := range s.files {
		if strings.HasSuffix(file, ".py") {
			s.python = append(s.python, file)
		}
	}
	return s
}

// addListing takes a name without a dot for a folder, as the reference does.
func (s *survey) addListing(folder, listing string) {
	for name := range strings.SplitSeq(listing, "\n") {
		entry := strings.TrimPrefix(folder+"/"+name, "/")
		switch {
		case strings.HasPrefix(name, "("):
		case strings.Contains(name, "."):
			s.files = append(s.files, entry)
		default:
			s.unlisted = append(s.unlisted, entry)
		}
	}
}

func (s *survey) isOpened(file string) bool {
	_, opened := s.texts[file]
	return opened
}

func (s *survey) firstUnopened(files []string) string {
	for _, file := range files {
		if !s.isOpened(file) {
			return file
		}
	}
	return ""
}

// belief holds every known Python file, with the imports and exports of the opened ones.
func (s *survey) belief(outlineOf func(source string) python.Outline) *belief.Belief {
	b := &belief.Belief{Components: make(map[string]belief.Component, len(s.python))}
	for _, file := range s.python {
		component := belief.Component{Path: file, Status: belief.Inferred, Confidence: 0.2}
		if source, opened := s.texts[file]; opened {
			component = s.observed(file, outlineOf(source))
		}
		b.Components[file] = component
	}
	for _, file := range s.files {
		if !s.isOpened(file) && !strings.HasPrefix(file, "__") {
			b.Unexplored = append(b.Unexplored, file)
		}
	}
	return b
}

func (s *survey) observed(file string, outline python.Outline) belief.Component {
	component := belief.Component{Path: file, Status: belief.Observed, Confidence: 0.9}
	var targets []string
	for _, statement := range outline.Imports {
		targets = append(targets, s.resolve(file, statement)...)
	}
	slices.Sort(targets)
	for _, target := range slices.Compact(targets) {
		component.Edges = append(component.Edges, belief.Edge{Target: target, Type: codebase.Imports, Confidence: 0.95})
	}
	for _, definition := range outline.Definitions {
		if !strings.HasPrefix(definition.Name, "_") {
			component.Exports = append(component.Exports, belief.Export{Name: definition.Name, Confidence: 0.9})
		}
	}
	return component
}

// resolve returns the files that an import names. A module that is imported from
// its package, as in "from .stages import mod_a", counts like any other.
func (s *survey) resolve(importer string, statement python.Import) []string {
	var files []string
	for _, name := range statement.Names {
		if statement.From {
			files = append(files, s.located(importer, statement.Level, statement.Module+"."+name.Name)...)
		}
	}
	if len(files) > 0 || statement.Module == "" {
		return files
	}
	if files = s.located(importer, statement.Level, statement.Module); len(files) > 0 {
		return files
	}
	return s.named(statement.Module[strings.LastIndexByte(statement.Module, '.')+1:])
}

// located returns the file at a dotted path, which starts level folders above
// the importer or, with level 0, at the root.
func (s *survey) located(importer string, level int, dotted string) []string {
	folder := ""
	if segments := strings.Split(importer, "/"); level > 0 && len(segments) > level {
		folder = strings.Join(segments[:len(segments)-level], "/")
	}
	if file := strings.TrimPrefix(path.Join(folder, strings.ReplaceAll(dotted, ".", "/")), "/") + ".py"; s.isPython(file) {
		return []string{file}
	}
	return nil
}

// named returns the file at a dotted path from the root, or else all whose paths end in it.
func (s *survey) named(dotted string) []string {
	name := strings.ReplaceAll(strings.TrimLeft(dotted, "."), ".", "/") + ".py"
	if s.isPython(name) {
		return []string{name}
	}
	var files []string
	for _, file := range s.python {
		if rest, found := strings.CutSuffix(file, name); found && strings.HasSuffix(rest, "/") {
			files = append(files, file)
		}
	}
	return files
}

func (s *survey) isPython(file string) bool {
	_, found := slices.BinarySearch(s.python, file)
	return found
}
