package playground_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"tocs/wasm/internal/app"
	"tocs/wasm/internal/app/apptest"
	"tocs/wasm/internal/player"
	"tocs/wasm/internal/playground"
)

func tab(t *testing.T) *apptest.Browser {
	return apptest.New(t, app.Route{Name: "playground", New: func(a *app.App) app.Page { return playground.New(a, player.Options{}) }})
}

func f1(b *apptest.Browser) string {
	return regexp.MustCompile(`Edge F1 (\S+)`).FindStringSubmatch(b.Text())[1]
}

func TestItPlaysAtOnceAndTheScratchpadMatters(t *testing.T) {
	b := tab(t).Visit("")
	b.Expect("A simulated AI agent", "reader (simulation)", "Step 1 of")
	b.Wait(time.Minute)
	with := f1(b)
	b.Check("scratchpad", false)
	without := f1(b)
	if without >= with {
		t.Errorf("F1 is %s with the scratchpad and %s without", with, without)
	}
	b.Expect(with+" with it, "+without+" without", "F1, scratchpad on", "F1, scratchpad off")

	if reloaded := tab(t).Visit(b.Query()); reloaded.Text() != b.Text() {
		t.Errorf("a reload of %s shows\n%s\nand not\n%s", b.Query(), reloaded.Text(), b.Text())
	}
	b.Back()
	if f1(b) != with {
		t.Errorf("Back gives F1 %s, want %s", f1(b), with)
	}
}

func TestAFlipDuringPlaybackShowsItsEffectAtOnce(t *testing.T) {
	b := tab(t).Visit("")
	b.Check("scratchpad", false)
	b.Wait(time.Second)
	b.Click("Pause")
	without := f1(b)
	b.Check("scratchpad", true)
	if f1(b) == without {
		t.Errorf("a second after the flip, both runs still score %s", without)
	}
}

func TestBackUndoesAWholeDragOfTheContext(t *testing.T) {
	b := tab(t).Visit("?step=5")
	before := b.Query()
	for _, position := range []string{"1", "0", "99"} {
		b.Fire("context", "input", app.Event{Value: position})
	}
	b.Expect("Context: no limit", "Step 5 of")
	if b.Back(); b.Query() != before {
		t.Errorf("Back leads to %s, want %s", b.Query(), before)
	}
}

func TestBadValuesGetAMessageAndAWorkingPage(t *testing.T) {
	b := tab(t).Visit("?budget=7&seed=x&step=8&truth=maybe")
	b.Expect(`"x" is not a valid value for seed`, `"8" is not a step of this run`, "for truth: use 1 or 0", "gets 7 actions")
	b.Set("budget", "0")
	b.Expect("It stays at 7.")
	b.Set("budget", "12")
	if strings.Contains(b.Text(), "not a valid") || !strings.Contains(b.Query(), "budget=12") {
		t.Errorf("after a good value the link is %s and the screen shows %s", b.Query(), b.Text())
	}
}

func TestNothingPlaysByItselfUnderReducedMotion(t *testing.T) {
	b := tab(t)
	b.Still = true
	b.Visit("?budget=6").Expect("Step 6 of 6")
}
