package baseline

import (
	"path"
	"slices"
	"strings"

	"tocs/engine/agent"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/engine/internal/python"
	"tocs/engine/record"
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
		if event.Action.Type == explore.List {
			s.unlisted = slices.DeleteFunc(s.unlisted, func(folder string) bool { return folder == entry })
			if !failed {
				s.addListing(entry, event.Observation)
			}
		} else if event.Action.Type == explore.Open {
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

// resolve follows the reference: a relative import names its file, and any other
// import names every known file that has the module's last name.
func (s *survey) resolve(importer string, statement python.Import) []string {
	if statement.Module == "" {
		return nil
	}
	if segments := strings.Split(importer, "/"); statement.Level > 0 && len(segments) > statement.Level {
		folder := strings.Join(segments[:len(segments)-statement.Level], "/")
		if file := folder + "/" + strings.ReplaceAll(statement.Module, ".", "/") + ".py"; s.isPython(file) {
			return []string{file}
		}
	}
	return s.named(statement.Module[strings.LastIndexByte(statement.Module, '.')+1:])
}

// named returns the root-level Python file of that name, or else all that have it.
func (s *survey) named(module string) []string {
	name := module + ".py"
	if !strings.Contains(name, "/") && s.isPython(name) {
		return []string{name}
	}
	var files []string
	for _, file := range s.python {
		if strings.HasSuffix(file, name) && path.Base(file) == name {
			files = append(files, file)
		}
	}
	return files
}

func (s *survey) isPython(file string) bool {
	_, found := slices.BinarySearch(s.python, file)
	return found
}
