package source

import (
	"maps"
	"slices"
	"strings"
)

// Tree is the paths known to exist, and those known not to.
type Tree struct {
	files, folders map[string]bool
	// listings holds the names in each folder that was listed, sorted.
	listings map[string][]string
	missing  map[string]bool
	// sorted is what Files last returned, or nil if the files have changed since.
	sorted []string
}

// NewTree returns a tree that knows nothing.
func NewTree() *Tree {
	return &Tree{
		files: make(map[string]bool, 48), folders: map[string]bool{"": true},
		listings: map[string][]string{}, missing: map[string]bool{},
	}
}

// Saw records that a file exists, whatever was thought before.
func (t *Tree) Saw(file string) {
	delete(t.missing, file)
	t.files[file], t.sorted = true, nil
	t.addFolder(Folder(file))
}

// Suppose records that a file exists, unless an observation says otherwise.
func (t *Tree) Suppose(file string) {
	if !t.files[file] && !t.Lacks(file) {
		t.Saw(file)
	}
}

// SupposeFolder records that a folder exists, unless an observation says otherwise.
func (t *Tree) SupposeFolder(folder string) {
	if !t.folders[folder] && !t.Lacks(folder) {
		t.addFolder(folder)
	}
}

func (t *Tree) addFolder(folder string) {
	for ; !t.folders[folder]; folder = Folder(folder) {
		t.folders[folder] = true
	}
}

// Missed records that a path does not exist.
func (t *Tree) Missed(entry string) {
	delete(t.files, entry)
	delete(t.folders, entry)
	t.missing[entry], t.sorted = true, nil
}

// Listed records all the names in a folder. A name without a dot is taken for a folder.
func (t *Tree) Listed(folder string, names []string) {
	slices.Sort(names)
	t.listings[folder], t.sorted = names, nil
	t.addFolder(folder)
	for file := range t.files {
		if t.unlisted(file, folder) {
			t.Missed(file)
		}
	}
	for _, name := range names {
		if strings.Contains(name, ".") {
			t.Saw(Join(folder, name))
		} else {
			t.addFolder(Join(folder, name))
		}
	}
}

// DoubtListings allows for files that have been added since their folder was listed.
func (t *Tree) DoubtListings() { clear(t.listings) }

// unlisted reports whether entry would lie under a listed folder that does not show it.
func (t *Tree) unlisted(entry, folder string) bool {
	names, listed := t.listings[folder]
	if !listed || folder != "" && !Within(entry, folder) {
		return false
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(entry[len(folder):], "/"), "/")
	return !has(names, name)
}

// Lacks reports whether an observation shows that a path does not exist.
func (t *Tree) Lacks(entry string) bool {
	if t.files[entry] || t.folders[entry] {
		return false
	}
	for folder := entry; folder != ""; {
		if t.missing[folder] {
			return true
		}
		if folder = Folder(folder); t.unlisted(entry, folder) {
			return true
		}
	}
	return false
}

// HasFile reports whether a file is known or supposed to exist.
func (t *Tree) HasFile(file string) bool { return t.files[file] }

// HasFolder reports whether a folder is known or supposed to exist.
func (t *Tree) HasFolder(folder string) bool { return t.folders[folder] }

// Files returns the files, sorted. The caller must not change the list.
func (t *Tree) Files() []string {
	if t.sorted == nil {
		t.sorted = sortedKeys(t.files)
	}
	return t.sorted
}

// Folders returns the folders, sorted, the root first.
func (t *Tree) Folders() []string { return sortedKeys(t.folders) }

func sortedKeys(set map[string]bool) []string {
	keys := slices.AppendSeq(make([]string, 0, len(set)), maps.Keys(set))
	slices.Sort(keys)
	return keys
}

// Within reports whether entry lies under folder.
func Within(entry, folder string) bool {
	return len(entry) > len(folder) && entry[len(folder)] == '/' && strings.HasPrefix(entry, folder)
}

// EndsIn reports whether tail is a path, or its last segments.
func EndsIn(entry, tail string) bool {
	rest, found := strings.CutSuffix(entry, tail)
	return found && (rest == "" || rest[len(rest)-1] == '/')
}
