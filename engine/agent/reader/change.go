package reader

import (
	"path"
	"slices"
	"strings"

	"tocs/engine/agent/reader/internal/rules"
	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
)

// What a report of a change names comes before all else, and then what that leads to.
const (
	worthNamed    = 200
	worthAffected = 150
)

// mayTake reports whether an action is still of use. After a change, whatever
// bears on the report or on the wiring may be done once more.
func (p *planner) mayTake(worth float64, verb explore.ActionType, argument string) bool {
	if p.report != "" && worth >= worthHanded && worth != worthFirstSearch {
		return !p.sinceChange[explore.Action{Type: verb, Argument: argument}]
	}
	return !p.did(verb, argument)
}

// offerReported proposes to check whatever the message of a change names, and
// any note that it points to. It takes none of their claims on trust.
func (p *planner) offerReported() {
	if p.report == "" {
		return
	}
	words := wordsOf(p.report)
	for _, file := range p.Files {
		if rules.IsNote(file.Path) && slices.Contains(words, file.Path) {
			words = append(words, wordsOf(file.Text)...)
		}
	}
	for _, word := range words {
		module := strings.ReplaceAll(word, ".", "/") + ".py"
		top, _, _ := strings.Cut(module, "/")
		switch function, isCall := strings.CutSuffix(word, "()"); {
		case isCall:
			p.offerCallers(function)
		case strings.HasSuffix(word, "/"):
			p.offerWithin(strings.TrimSuffix(word, "/"))
		case strings.Contains(word, "/"):
			p.offerNamed(word)
		case top != module && p.Tree.HasFolder(top):
			p.offerNamed(module)
		}
	}
}

func wordsOf(text string) []string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = strings.Trim(word, "`\"',;:.")
	}
	return words
}

// offerNamed proposes a file or, once that has proved to be gone, the files that used it.
func (p *planner) offerNamed(file string) {
	name := path.Base(file)
	p.offer(worthNamed, explore.Open, file, "The message names ", name, ": see it as it is now.")
	for _, user := range p.files {
		if !p.exists(file) && slices.ContainsFunc(p.memory.Components[user].Edges, func(e belief.Edge) bool { return e.Target == file }) {
			p.offer(worthAffected, explore.Open, user, name, " is gone: see what ", path.Base(user), " uses in its place.")
		}
	}
}

func (p *planner) offerWithin(folder string) {
	p.offer(worthNamed, explore.List, folder, "The message names ", folder, "/: see what it holds now.")
	for _, file := range p.files {
		if source.Within(file, folder) && codebase.IsComponent(file) {
			p.offer(worthAffected, explore.Open, file, "The message names ", folder, "/: see whether ", path.Base(file), " has changed.")
		}
	}
}

func (p *planner) offerCallers(function string) {
	p.offer(worthNamed, explore.Search, function+"(", "The message names ", function, "(): see who calls it.")
	for _, found := range p.searches {
		for _, hit := range found.hits {
			if found.text == function+"(" && codebase.IsComponent(hit.path) {
				p.offer(worthAffected, explore.Open, hit.path, path.Base(hit.path), " uses ", function, "(), and may have changed with it.")
			}
		}
	}
}
