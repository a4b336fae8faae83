package teach

import (
	"errors"
	"testing"
	"time"

	"tocs/wasm/internal/game/gametest"
)

// memory is a storage. The nil one is blocked.
type memory map[string]string

func (m memory) Get(key string) string   { return m[key] }
func (m memory) Delete(key string) error { delete(m, key); return nil }

func (m memory) Set(key, value string) error {
	if m == nil {
		return errors.New("blocked")
	}
	m[key] = value
	return nil
}

func TestHandInsOutliveAReloadUntilTheClassIsCleared(t *testing.T) {
	storage := memory{}
	b := openWith(t, storage, "?seed=7")
	paste(t, b, gametest.Played(t, 7, "A", 9), gametest.Played(t, 7, "B", 27), gametest.Played(t, 7, "C", 1))
	b.Click("Remove C")
	for _, query := range []string{b.Query(), "?"} {
		openWith(t, storage, query).Expect("Counted: 2 of 2", "B 1.00 27 0 0 0 6 A 0.50 9 0 18 0 6", "keeps the hand-ins")
	}
	openWith(t, storage, "?seed=8").Expect("Results pipeline, small, seed 8", "Counted: 0 of 2")
	if b.Click("Clear the class"); len(storage) > 0 {
		t.Errorf("clearing left %v", storage)
	}
	b.Click("Try an example class")
	if b.Wait(time.Second); len(storage) > 0 {
		t.Errorf("the example left %v", storage)
	}
}

func TestTwoTabsAddToOneClass(t *testing.T) {
	storage := memory{}
	first, second := openWith(t, storage, "?seed=7"), openWith(t, storage, "?seed=7")
	paste(t, first, gametest.Played(t, 7, "A", 9))
	paste(t, second, gametest.Played(t, 7, "B", 27))
	openWith(t, storage, "?seed=7").Expect("Counted: 2 of 2")
}

func TestFlaggedHandInsKeepTheirReason(t *testing.T) {
	storage := memory{"tocs.class.v1": `[{"source":"a.json","name":"Ann","problem":"the game was not finished"},{"source":"b.txt","token":"cut"}]`}
	for range 2 {
		openWith(t, storage, "?").Expect("Ann (a.json) The game was not finished.", "b.txt This link is cut short")
	}
}

func TestAFailingStorageIsReported(t *testing.T) {
	b := openWith(t, nil, "?seed=7")
	paste(t, b, gametest.Played(t, 7, "A", 9))
	b.Expect("Counted: 1 of 1", "full or blocked")
	openWith(t, memory{storageKey: "[{"}, "?").Expect("they are damaged")
}
