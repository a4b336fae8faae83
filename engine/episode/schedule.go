package episode

import (
	"errors"
	"slices"

	"tocs/engine/explore"
	"tocs/engine/record"
)

// Need is what an episode waits for.
type Need string

// What an episode can wait for.
const (
	NeedAction  Need = "action"  // the agent's next action
	NeedScript  Need = "script"  // the harness's own move, which Advance makes: a passive mode's action, or a change
	NeedChoices Need = "choices" // the answers to the questions, which Advance asks for
	NeedBelief  Need = "belief"  // the answer to a probe
	NeedNothing Need = "nothing" // the run has ended or failed
)

// probeAttempts is how often a probe is asked before it counts as unanswered.
const probeAttempts = 2

// Next returns what the episode waits for.
func (e *Episode) Next() Need {
	switch {
	case e.record.Status != record.Running:
		return NeedNothing
	case e.probeDue():
		return NeedBelief
	case e.ending() != record.Running && e.questionsDue():
		return NeedChoices
	case e.ending() == record.Running && e.record.Setup.Mode == record.Active:
		return NeedAction
	}
	return NeedScript
}

func (e *Episode) expect(wanted Need) error {
	switch e.Next() {
	case wanted:
		return nil
	case NeedBelief:
		return errors.New("a probe is due: report the belief before the next action")
	case NeedNothing:
		return errors.New("the run has ended")
	case NeedScript, NeedChoices:
		return errors.New("the next move is the harness's")
	default:
		return errors.New("no probe is due: take an action")
	}
}

// settle sets the status from the events.
func (e *Episode) settle() {
	e.record.Status = record.Running
	if !e.probeDue() && !e.changeDue() && !e.questionsDue() {
		e.record.Status = e.ending()
	}
}

// ending returns why no more actions can be taken, or Running while they can.
func (e *Episode) ending() record.Status {
	r := e.record
	if r.Setup.Mode != record.Active {
		if e.actionsTaken() < len(r.Script) {
			return record.Running
		}
		return record.Done
	}
	if last := e.lastAction(); last > r.ChangeIndex() && r.Events[last].Action.Type == explore.Done {
		return record.Done
	}
	if spent(r.Events) >= r.Setup.Budget {
		return record.OutOfBudget
	}
	return record.Running
}

// probeDue reports whether the last action is owed a probe: one at each multiple
// of the interval, and one at the end.
func (e *Episode) probeDue() bool {
	attempts := 0
	for _, event := range e.record.Events[e.lastAction()+1:] {
		if event.Belief != nil {
			return false
		}
		if event.Kind == record.Probed {
			attempts++
		}
	}
	if attempts >= probeAttempts {
		return false
	}
	rules, step := e.record.Setup.Rules, spent(e.record.Events)
	periodic := rules.Track != record.NoProbe && rules.Mode != record.PassiveFull
	return e.ending() != record.Running || periodic && step > 0 && step%rules.ProbeInterval == 0
}

// spent returns the budget spent since the start or, after a change, since that.
func spent(events []record.Event) int {
	if len(events) == 0 {
		return 0
	}
	steps := events[len(events)-1].Step
	for i := range events {
		if events[i].Kind == record.Changed {
			return steps - events[i].Step
		}
	}
	return steps
}

// lastAction returns the index of the last action among the events, or -1.
func (e *Episode) lastAction() int {
	for i, event := range slices.Backward(e.record.Events) {
		if event.Kind == record.Acted {
			return i
		}
	}
	return -1
}

func (e *Episode) actionsTaken() (n int) {
	for i := range e.record.Events {
		if e.record.Events[i].Kind == record.Acted {
			n++
		}
	}
	return n
}
