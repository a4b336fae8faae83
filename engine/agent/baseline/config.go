package baseline

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// chooseByConfig is config-aware's order: configuration, then registries, then
// the modules that the configuration names, then the rest.
func chooseByConfig(s *survey) (file, why string) {
	configs := s.configFiles()
	if file = s.firstUnopened(configs); file != "" {
		return file, "Its name looks like configuration."
	}
	if file = s.firstUnopened(s.registries()); file != "" {
		return file, "Its path looks like a registry."
	}
	for _, config := range configs {
		if file = s.firstUnopened(s.references(config)); file != "" {
			return file, "The configuration names it."
		}
	}
	return s.firstUnopened(s.python), "Next unopened Python file in sorted order."
}

func (s *survey) configFiles() []string {
	return slices.DeleteFunc(slices.Clone(s.files), func(file string) bool {
		name := strings.ToLower(path.Base(file))
		return !slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".ini", ".cfg"}, path.Ext(name)) &&
			!containsAny(name, "config", "registry")
	})
}

// registries returns the Python files that only a folder's name marks as configuration.
func (s *survey) registries() []string {
	return slices.DeleteFunc(slices.Clone(s.python), func(file string) bool {
		return !containsAny(file, "config", "registry") || containsAny(path.Base(file), "config", "registry")
	})
}

// wires maps each file that may load modules to the modules that it is taken to
// load. Repeats stay, since they count in the reference's calibration error.
func (s *survey) wires() map[string][]string {
	wires := map[string][]string{}
	for _, config := range s.configFiles() {
		references := s.references(config)
		if len(references) == 0 {
			continue
		}
		for _, file := range s.python {
			if containsAny(path.Base(file), "registry", "config", "runner") {
				wires[file] = append(wires[file], references...)
			}
		}
		name := strings.TrimSuffix(strings.TrimSuffix(path.Base(config), ".json"), ".yaml")
		for _, file := range s.registries() {
			if strings.Contains(s.texts[file], name) {
				wires[file] = append(wires[file], references...)
			}
		}
	}
	return wires
}

// references returns the Python files whose names are string values in an opened
// JSON file, once each, in the document's order.
func (s *survey) references(config string) []string {
	var files []string
	for _, value := range stringValues(s.texts[config]) {
		module, _, _ := strings.Cut(value, ":") // as in "package.module:Class"
		if named := s.named(module); len(named) > 0 && !slices.Contains(files, named[0]) {
			files = append(files, named[0])
		}
	}
	return files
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
