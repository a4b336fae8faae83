package teach

import (
	"testing"
	"time"

	"tocs/wasm/internal/game/gametest"
	"tocs/wasm/internal/storage"
)

func TestHandInsOutliveAReloadUntilTheClassIsCleared(t *testing.T) {
	local := storage.Memory{}
	b := openWith(t, local, "?seed=7")
	paste(b, gametest.Played(t, 7, "A", 9), gametest.Played(t, 7, "B", 27), gametest.Played(t, 7, "C", 1))
	b.Click("Remove C")
	for _, query := range []string{b.Query(), "?"} {
		openWith(t, local, query).Expect("Counted: 2 of 2", "B 1.00 27 0 0 0 6 A 0.50 9 0 18 0 6", "keeps the hand-ins")
	}
	openWith(t, local, "?seed=8").Expect("Results pipeline, small, seed 8", "Counted: 0 of 2")
	if b.Click("Clear the class"); len(local) > 0 {
		t.Errorf("clearing left %v", local)
	}
	b.Click("Try an example class")
	if b.Wait(time.Second); len(local) > 0 {
		t.Errorf("the example left %v", local)
	}
}

func TestTwoTabsAddToOneClass(t *testing.T) {
	local := storage.Memory{}
	first, second := openWith(t, local, "?seed=7"), openWith(t, local, "?seed=7")
	paste(first, gametest.Played(t, 7, "A", 9))
	paste(second, gametest.Played(t, 7, "B", 27))
	openWith(t, local, "?seed=7").Expect("Counted: 2 of 2")
}

func TestFlaggedHandInsKeepTheirReason(t *testing.T) {
	local := storage.Memory{"tocs.class.v1": `[{"source":"a.json","name":"Ann","problem":"the game was not finished"},{"source":"b.txt","token":"cut"}]`}
	for range 2 {
		openWith(t, local, "?").Expect("Ann (a.json) The game was not finished.", "b.txt This link is cut short")
	}
}

func TestAFailingStorageIsReported(t *testing.T) {
	b := openWith(t, nil, "?seed=7")
	paste(b, gametest.Played(t, 7, "A", 9))
	b.Expect("Counted: 1 of 1", "full or blocked")
	openWith(t, storage.Memory{storageKey: "[{"}, "?").Expect("they are damaged")
}
