// Package rules finds the invariants that notes, comments and test names state
// in English. It goes by ordinary cue words and by the order in which a sentence
// names files and folders, so it misses a rule that is put another way.
package rules

import (
	"slices"
	"strings"

	"tocs/engine/codebase"
)

// Rule is a constraint with the sentence that states it. Its places are as the
// sentence writes them, such as "stages/" or "runner.py"; Self is the file itself.
type Rule struct {
	codebase.Constraint
	Sentence string
}

// Self stands for the file that holds the sentence.
const Self = "this.py"

// Find returns the rules that the prose of a file states.
func Find(path, text string) []Rule {
	var found []Rule
	for _, written := range sentences(path, text) {
		s := parse(written)
		if c := s.constraint(); c.Type != "" && !s.has("used to", "no longer", "was once", "formerly") {
			found = append(found, Rule{Constraint: c, Sentence: written})
		}
	}
	return found
}

// sentence is lower-case words with a space on each side, in which @ stands for each place.
type sentence struct {
	text   string
	places []string
}

func parse(written string) sentence {
	var s sentence
	var text strings.Builder
	for word := range strings.FieldsSeq(written) {
		word = strings.TrimSuffix(strings.Trim(word, "`*\"'()[],;:.!"), "'s")
		if isPlace(word) {
			if !slices.Contains(s.places, word) {
				s.places = append(s.places, word)
			}
			word = "@"
		}
		text.WriteString(" ")
		text.WriteString(strings.ToLower(word))
	}
	s.text = text.String() + " "
	if len(s.places) < 2 && s.has("this module ", "this file ") {
		s.text = strings.NewReplacer(" this module ", " @ ", " this file ", " @ ").Replace(s.text)
		if strings.Index(s.text, "@") == strings.Index(strings.ToLower(" "+written), "this ") || len(s.places) == 0 {
			s.places = slices.Insert(s.places, 0, Self)
		} else {
			s.places = append(s.places, Self)
		}
	}
	return s
}

func isPlace(word string) bool {
	return len(word) > 3 && strings.HasSuffix(word, ".py") || len(word) > 1 && strings.HasSuffix(word, "/")
}

// at returns where the first word that starts with one of the cues stands, or -1.
func (s sentence) at(cues ...string) int {
	first := -1
	for _, cue := range cues {
		for from := 0; ; {
			i := strings.Index(s.text[from:], cue)
			if i < 0 {
				break
			}
			if from += i + 1; from > 1 && s.text[from-2] == ' ' {
				if first < 0 || from-1 < first {
					first = from - 1
				}
				break
			}
		}
	}
	return first
}

func (s sentence) has(cues ...string) bool { return s.at(cues...) >= 0 }

// opens reports whether a cue comes before the first place.
func (s sentence) opens(cues ...string) bool {
	at := s.at(cues...)
	return at >= 0 && at < strings.IndexByte(s.text, '@')
}

func (s sentence) denies() bool {
	return s.has("not ", "never ", "no ", "nothing ", "neither ", "none ", "cannot ", "don't ", "forbid", "without ",
		"independent", "free of", "out of ", "off limits", "banned")
}

func (s sentence) obliges() bool {
	return s.denies() || s.has("must ", "has to ", "have to ", "should ", "may ", "always ", "keep", "stay", "only ", "requires ")
}

func (s sentence) constraint() codebase.Constraint {
	switch len(s.places) {
	case 1:
		return s.property(s.places[0])
	case 2:
		return s.relation(s.places[0], s.places[1])
	}
	return codebase.Constraint{}
}

// relation reads a sentence about two places, in the order in which it names them.
func (s sentence) relation(first, second string) codebase.Constraint {
	pair := func(kind codebase.ConstraintType, reversed bool) codebase.Constraint {
		if reversed {
			return codebase.Constraint{Type: kind, Src: second, Dst: first}
		}
		return codebase.Constraint{Type: kind, Src: first, Dst: second}
	}
	switch {
	case !s.obliges() && !s.has("way in", "all access", "sole "):
	case s.has("before ", "after @", "first ", "ahead of", "preced", "follow", "without going", "without passing"):
		later := s.has("after @", "follow", "without going", "without passing", "preceded") != s.opens("before ", "after ")
		return pair(codebase.ValidationChain, later)
	case s.has("only ", "way in", "all access", "sole ", "nothing else", "except ", "through ", "via ", "alone "):
		if s.opens("only ", "except ", "but ") || s.has("@ is the ", "@ alone") {
			return codebase.Constraint{Type: codebase.InterfaceOnly, Dst: second, Via: first}
		}
		return codebase.Constraint{Type: codebase.InterfaceOnly, Dst: first, Via: second}
	case s.denies() && s.has("import", "depend", "independent", "use", "know", "refer", "reach", "off limits"):
		reversed := s.opens("import", "use ", "depend") || s.has("imported ", "used by", "used from", "off limits")
		return pair(codebase.ForbiddenEdge, reversed)
	}
	return codebase.Constraint{}
}

// property reads a sentence about one place.
func (s sentence) property(place string) codebase.Constraint {
	if pattern := s.purpose(); pattern != "" {
		return codebase.Constraint{Type: codebase.ServesPurpose, Src: place, Pattern: pattern}
	}
	if pattern := s.convention(); pattern != "" && s.obliges() {
		return codebase.Constraint{Type: codebase.KeepsConvention, Src: place, Pattern: pattern}
	}
	return codebase.Constraint{}
}

func (s sentence) mentionsIO() bool {
	return s.has("i/o", "io ", "input and output", "input or output", "files ", "file access", "socket", "console", "disk", "reading", "writing", "reads ")
}

func (s sentence) purpose() string {
	explains := s.has("exists", "point of", "is there", "is here", "is kept", "purpose", "job ", "is for", "it is for",
		"so that", "sake", "reason", "in order to", "is what", "belong", "confined")
	switch {
	case s.has("cycle", "circular", "cyclic") || s.has("import") && s.has("loop", "each other", "one another"):
		return "break_import_cycle"
	case s.has("backward", "compatib") || explains && s.has("old ", "older ", "version ", "existing", "legacy", "earlier"):
		return "keep_old_callers"
	case s.has("exception", "error") && s.has("defined", "home", "one place", "central", "declared", "live ") && !s.has("raise "):
		return "centralize_errors"
	case !explains:
	case s.has("cache", "caching", "twice", "recomput", "memo", "again", "remember"):
		return "cache_results"
	case s.has("format", "layout", "wire ", "vendor"):
		return "hide_external_format"
	case s.mentionsIO():
		return "isolate_io"
	}
	return ""
}

func (s sentence) convention() string {
	switch {
	case s.has("frozen", "immutable", "read-only"):
		return "frozen_types"
	case s.has("clock", "random", "deterministic", "chance", "current time", "same result", "reproducible"):
		return "deterministic"
	case s.has("stateless", "state ", "between calls", "one call to the next", "remember"):
		return "stateless"
	case s.has("rais", "throw") && s.denies():
		return "never_raises"
	case s.mentionsIO() && s.denies():
		return "no_io"
	case s.has("leaf") || s.has("import", "depend") && s.has("package", "standard library", "project", "our "):
		return "leaf_module"
	}
	return ""
}
