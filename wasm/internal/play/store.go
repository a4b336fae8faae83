package play

import (
	"net/url"
	"slices"
	"strings"

	"tocs/engine/record"
	"tocs/wasm/internal/handout"
	"tocs/wasm/internal/storage"
)

// Each game is stored under gamePrefix and its parameters, so that following a
// link to one codebase loses no game on another. indexKey lists those
// parameters, one game to a line, the latest first.
const (
	gamePrefix = "tocs.game.v1?"
	indexKey   = "tocs.games.v1"
	maxGames   = 20
)

type store struct{ storage.Store }

func (s store) load(setup record.Setup) string {
	return s.Get(gamePrefix + handout.Params(setup).Encode())
}

// latest returns the parameters of the game that was saved last, if any was.
func (s store) latest() url.Values {
	first, _, _ := strings.Cut(s.Get(indexKey), "\n")
	params, _ := url.ParseQuery(first) // what can be read is checked like any link
	return params
}

func (s store) save(setup record.Setup, data string) error {
	name := handout.Params(setup).Encode()
	others := slices.DeleteFunc(strings.Fields(s.Get(indexKey)), func(other string) bool { return other == name })
	names := append([]string{name}, others...)
	for _, old := range names[min(len(names), maxGames):] {
		if err := s.Delete(gamePrefix + old); err != nil {
			return err
		}
	}
	if err := s.Set(gamePrefix+name, data); err != nil {
		return err
	}
	return s.Set(indexKey, strings.Join(names[:min(len(names), maxGames)], "\n"))
}
