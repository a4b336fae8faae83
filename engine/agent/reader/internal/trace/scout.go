package trace

import (
	"slices"

	"tocs/engine/agent/reader/internal/source"
)

// Scout follows only the wiring: the code from the entry point on, with a
// stand-in for every module that is loaded by name. That is enough to choose
// what to read next.
//
// A Scout keeps its last answer, and gives it again while all that the answer
// rests on is unchanged. Its answers are always those of a new Scout.
type Scout struct {
	last *machine
}

// lookup is one name given to import_module, with the file that it meant.
type lookup struct{ importer, name, file string }

// Run follows the wiring. The caller must not change the result.
func (s *Scout) Run(program Program) Result {
	if s.last == nil || !s.last.holdsFor(program) {
		s.last = newMachine(program)
		s.last.scouting = true
		s.last.start()
	}
	return s.last.result
}

// holdsFor reports whether following another program would go the same way.
func (m *machine) holdsFor(other Program) bool {
	if m.browsed || !slices.Equal(m.Loaders, other.Loaders) || !slices.Equal(m.relevant(m.Files), m.relevant(other.Files)) {
		return false
	}
	if slices.ContainsFunc(m.guessedKeys, func(key string) bool { return sectionNamed(m.Loose, key) != sectionNamed(other.Loose, key) }) {
		return false
	}
	for path, mod := range m.modules {
		if mod.seen && !slices.Equal(m.Links[path], other.Links[path]) {
			return false
		}
	}
	return !slices.ContainsFunc(m.lookups, func(l lookup) bool { return locate(other.Tree, l.importer, l.name) != l.file })
}

// relevant returns the files whose text the machine used, or would have.
func (m *machine) relevant(files []*source.File) []*source.File {
	return slices.DeleteFunc(slices.Clone(files), func(file *source.File) bool {
		mod := m.modules[file.Path]
		return file.Config == nil && !file.Loads && !isEntry(file.Path) && (mod == nil || mod.skipped)
	})
}

func isEntry(file string) bool { return source.Stem(file) == "__main__" }

// tree returns the Tree for a question that holdsFor cannot ask again.
func (m *machine) tree() *source.Tree {
	m.browsed = true
	return m.Tree
}
