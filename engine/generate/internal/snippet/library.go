package snippet

import (
	"embed"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path"
	"sync"
)

//go:embed templates
var templates embed.FS

type library struct {
	byName   map[string]*Snippet
	byFamily map[string][]*Snippet
}

// loaded panics on a broken template: they are compiled in, so any test shows it.
var loaded = sync.OnceValue(func() library {
	all := library{byName: map[string]*Snippet{}, byFamily: map[string][]*Snippet{}}
	if err := fs.WalkDir(templates, ".", all.addFile); err != nil {
		panic(err)
	}
	return all
})

func (l library) addFile(file string, entry fs.DirEntry, err error) error {
	if err != nil || entry.IsDir() {
		return err
	}
	text, err := templates.ReadFile(file)
	if err != nil {
		return err
	}
	snippets, err := parse(string(text))
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for _, snippet := range snippets {
		if l.byName[snippet.Name] != nil {
			return fmt.Errorf("%s: snippet %q is defined twice", file, snippet.Name)
		}
		l.byName[snippet.Name] = snippet
		family := path.Dir(snippet.Name)
		l.byFamily[family] = append(l.byFamily[family], snippet)
	}
	return nil
}

// Find returns the snippet with that name, or nil.
func Find(name string) *Snippet {
	return loaded().byName[name]
}

// All yields every snippet by name, in no fixed order.
func All() iter.Seq2[string, *Snippet] {
	return maps.All(loaded().byName)
}

// Named returns a snippet that must exist.
func Named(name string) *Snippet {
	snippet := Find(name)
	if snippet == nil {
		panic("no snippet " + name)
	}
	return snippet
}

// Family returns the snippets named "family/…", in file order. The list is read-only.
func Family(family string) []*Snippet {
	return loaded().byFamily[family]
}
