package baseline

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"tocs/engine/belief"
	"tocs/engine/codebase"
)

// chooseByConfig is config-aware's order: configuration, then registries, then
// the modules that the configuration names, then the rest.
func chooseByConfig(s *survey) (file, why string) {
	if file = s.firstUnopened(s.configs); file != "" {
		return file, "Its name looks like configuration."
	}
	if file = s.firstUnopened(s.registries); file != "" {
		return file, "Its path looks like a registry."
	}
	for _, config := range s.configs {
		if file = s.firstUnopened(s.references(config)); file != "" {
			return file, "The configuration names it."
		}
	}
	return s.firstUnopened(s.python), "Next unopened Python file in sorted order."
}

func isConfig(file string) bool {
	name := strings.ToLower(path.Base(file))
	return slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".ini", ".cfg"}, path.Ext(name)) || containsAny(name, "config", "registry")
}

// isRegistry reports whether only a folder's name marks a file as configuration.
func isRegistry(file string) bool {
	return containsAny(file, "config", "registry") && !containsAny(path.Base(file), "config", "registry")
}

// The reference's confidences in a wire, by whether its source has been opened.
const (
	unreadWireConfidence = 0.5
	readWireConfidence   = 0.7
)

// addWires takes each file that may load modules to load those that a configuration
// names. Repeats stay, since they count in the reference's calibration error.
func (s *survey) addWires(b *belief.Belief) {
	for _, config := range s.configs {
		references := s.references(config)
		if len(references) == 0 {
			continue
		}
		for _, loader := range s.loaders(config) {
			confidence := unreadWireConfidence
			if s.isOpened(loader) {
				confidence = readWireConfidence
			}
			for _, target := range references {
				b.Add(codebase.Edge{Source: loader, Target: target, Type: codebase.RegistryWires}, confidence)
			}
		}
	}
}

// loaders returns the files whose names suggest loading, then the registries that mention a configuration.
func (s *survey) loaders(config string) (files []string) {
	for _, file := range s.python {
		if containsAny(path.Base(file), "registry", "config", "runner") {
			files = append(files, file)
		}
	}
	name := strings.TrimSuffix(strings.TrimSuffix(path.Base(config), ".json"), ".yaml")
	for _, file := range s.registries {
		if s.isOpened(file) && strings.Contains(s.opened[file].text, name) {
			files = append(files, file)
		}
	}
	return files
}

// references returns the Python files whose names are string values in an opened
// JSON file, once each, in the document's order.
func (s *survey) references(config string) []string {
	opened := s.opened[config]
	if opened == nil {
		return nil
	}
	return s.cached(&opened.references, func() (files []string) {
		for _, value := range stringValues(opened.text) {
			module, _, _ := strings.Cut(value, ":") // as in "package.module:Class"
			if named := s.named(module); len(named) > 0 && !slices.Contains(files, named[0]) {
				files = append(files, named[0])
			}
		}
		return files
	})
}

// stringValues returns the strings of a JSON text that are not keys, or nothing if it is not JSON.
func stringValues(text string) []string {
	if !json.Valid([]byte(text)) {
		return nil
	}
	var values []string
	// In valid JSON every quote outside a string opens one, and only a key has a colon next.
	for start := strings.IndexByte(text, '"'); start >= 0; start = strings.IndexByte(text, '"') {
		end := start + 1
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		literal := text[start : end+1]
		text = strings.TrimSpace(text[end+1:])
		var value string
		if !strings.HasPrefix(text, ":") && json.Unmarshal([]byte(literal), &value) == nil {
			values = append(values, value)
		}
	}
	return values
}

// containsAny ignores the case of text. The words must be in lower case.
func containsAny(text string, words ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
