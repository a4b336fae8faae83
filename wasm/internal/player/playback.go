package player

import (
	"time"

	"tocs/engine/record"
)

// How long a step stays on screen at normal speed.
const (
	// openingTime hurries through the steps before the first belief, while the graph has no edge.
	openingTime = 450 * time.Millisecond
	actionTime  = 700 * time.Millisecond
	beliefTime  = 1400 * time.Millisecond
)

// Step returns the step on show.
func (p *Player) Step() int { return p.step }

// Playing reports whether the player moves on by itself.
func (p *Player) Playing() bool { return p.playing }

// Seek shows a step, or the nearest that the run has.
func (p *Player) Seek(step int) {
	p.step, p.scene, p.scrubbed = min(max(step, 0), p.run.Last), nil, false
}

// Play moves on step by step, from the start if the run is over. It waits at the end of a live run.
func (p *Player) Play() {
	if p.ended() {
		p.move(1)
	}
	p.playing = true
	p.schedule()
}

// Autoplay is Play, unless the visitor has asked for less motion: then it shows the last step, still.
func (p *Player) Autoplay() {
	if p.app.ReducedMotion() {
		p.Seek(p.run.Last)
	} else {
		p.Play()
	}
}

// Pause stops at the current step.
func (p *Player) Pause() {
	p.playing = false
	if p.cancelTick != nil {
		p.cancelTick()
		p.cancelTick = nil
	}
}

func (p *Player) ended() bool {
	return p.step == p.run.Last && p.run.Record.Status != record.Running
}

// goTo is the visitor's move to a step.
func (p *Player) goTo(step int) {
	p.Pause()
	p.move(step)
}

func (p *Player) move(step int) {
	p.Seek(step)
	if p.Options.OnStep != nil {
		p.Options.OnStep(p.step)
	}
}

// schedule sets the timer for the next step, if one is due and none is set.
func (p *Player) schedule() {
	if p.ended() {
		p.Pause()
	}
	if !p.playing || p.cancelTick != nil || p.step == p.run.Last {
		return
	}
	dwell := actionTime
	if now := p.Scene(); now.Belief == nil {
		dwell = openingTime
	} else if now.BeliefStep == p.step {
		dwell = beliefTime
	}
	p.cancelTick = p.app.After(time.Duration(float64(dwell)/p.speed), func() {
		p.cancelTick = nil
		if p.playing && !p.app.Dragging() { // a thumb that is held stays at its step
			p.move(p.step + 1)
		}
		p.schedule()
	})
}
