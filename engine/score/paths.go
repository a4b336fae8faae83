package score

import (
	"path"
	"strings"
)

// Resolve returns the true file that a believed path means, or the path itself
// if it means none or could mean several. The path may lack leading folders or
// ".py", have extra leading folders, use backslashes or dots, or differ in case.
func (s *Scorer) Resolve(written string) string {
	if s.files[written] {
		return written
	}
	return s.spellings().files.resolve(written)
}

// resolvePlace is Resolve for the fields of a constraint, which may name a folder too.
func (s *Scorer) resolvePlace(written string) string {
	if written == "" || s.folders[written] || s.files[written] && path.Base(written) != "__init__.py" {
		return written
	}
	place := strings.TrimSpace(strings.ReplaceAll(written, `\`, "/"))
	for _, wholeFolder := range []string{"/", "/*", "/**", "/*.py", ".*", "/__init__.py"} {
		if folder, found := strings.CutSuffix(place, wholeFolder); found {
			return s.spellings().folders.resolve(folder)
		}
	}
	return s.spellings().places.resolve(place)
}

// spellings indexes the ways to write each true file, each folder, and either.
type spellings struct {
	files, folders, places index
}

func newSpellings(files, folders map[string]bool) *spellings {
	s := &spellings{files: newIndex(2 * len(files)), folders: newIndex(len(folders)), places: newIndex(2*len(files) + len(folders))}
	for file := range files {
		for _, spelling := range []string{file, strings.TrimSuffix(file, ".py")} {
			s.files.add(spelling, file)
			s.places.add(spelling, file)
		}
	}
	for folder := range folders {
		s.folders.add(folder, folder)
		s.places.add(folder, folder)
	}
	return s
}

func foldersOf(files map[string]bool) map[string]bool {
	folders := map[string]bool{}
	for file := range files {
		for folder := path.Dir(file); folder != "." && folder != "/" && !folders[folder]; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	return folders
}

// index maps lower-case spellings to the one path that each means, or to
// ambiguous where several share a spelling.
type index struct {
	whole, tails map[string]string
}

const ambiguous = ""

func newIndex(size int) index {
	return index{whole: make(map[string]string, size), tails: make(map[string]string, 3*size)}
}

func (x index) add(spelling, meaning string) {
	put := func(table map[string]string, key string) {
		if earlier, taken := table[key]; taken && earlier != meaning {
			table[key] = ambiguous
		} else {
			table[key] = meaning
		}
	}
	spelling = strings.ToLower(spelling)
	put(x.whole, spelling)
	for more := true; more; _, spelling, more = strings.Cut(spelling, "/") {
		put(x.tails, spelling)
	}
}

// maxPath bounds the work on one path. No file system allows a longer one.
const maxPath = 4096

func (x index) resolve(written string) string {
	if len(written) > maxPath {
		return written
	}
	key := strings.ToLower(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"))
	if stem, isPython := strings.CutSuffix(key, ".py"); !strings.Contains(key, "/") {
		key = strings.ReplaceAll(stem, ".", "/")
		if isPython {
			key += ".py"
		}
	}
	key = path.Clean("/" + key)[1:]
	meaning, found := x.whole[key]
	if !found {
		meaning, found = x.tails[key]
	}
	// Leading folders that the truth lacks are where the codebase was exported to.
	for more := true; !found && more; {
		_, key, more = strings.Cut(key, "/")
		meaning, found = x.whole[key]
	}
	if meaning == ambiguous {
		return written
	}
	return meaning
}
