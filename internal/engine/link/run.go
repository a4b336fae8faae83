package link

import (
	"errors"

	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/engine/record"
)

// Limits on what a token may unfold into, since each belief repeats the one before.
const (
	maxEvents = 3 * record.MaxBudget
	maxFacts  = 1_000_000
)

// checkCarriable names the first thing in a record that a token would lose.
func checkCarriable(r *record.Record) error {
	if r.Setup.Model != "" || r.Setup.Provider != "" {
		return errors.New("it is a model's")
	}
	if r.Change != nil || r.Setup.Signatures || len(r.Questions) > 0 || len(r.Events) > maxEvents {
		return errors.New("it has a change or questions, or is too long")
	}
	environment := explore.New(r.Codebase())
	for _, event := range r.Events {
		switch {
		case event.Reply != nil || event.Belief == nil && event.Kind != record.Acted:
			return errors.New("it holds more than actions and beliefs")
		case event.Kind == record.Acted && environment.Observe(*event.Action) != event.Observation:
			return errors.New("its observations are not what its actions give")
		}
	}
	return nil
}

func writeRun(w *writer, r *record.Record, words prose) {
	setup := r.Setup
	w.text(setup.Agent, string(setup.Mode), string(setup.Track), string(r.Status), setup.Player)
	w.count(setup.Budget, setup.ProbeInterval, setup.Context, r.Versions.Scorer, len(r.Events))
	step := 0
	var before []fact
	for _, event := range r.Events {
		w.count(event.Step - step)
		step = event.Step
		if event.Belief != nil {
			now := factsOf(event.Belief, words.descriptions)
			w.text("")
			writeChange(w, before, now)
			before = now
			continue
		}
		w.text(string(event.Action.Type), event.Action.Argument, event.Action.Symbol, kept(words.whys, event.Why))
	}
}

func kept(keep bool, text string) string {
	if keep {
		return text
	}
	return ""
}

func readRun(in *reader, origin codebase.Origin, c *codebase.Codebase) (*record.Record, error) {
	r := &record.Record{Format: record.Format, Version: record.Version, Revisions: []*codebase.Codebase{c}}
	setup := &r.Setup
	setup.Origin, setup.Agent, setup.Mode, setup.Track = &origin, in.text(), record.Mode(in.text()), record.Track(in.text())
	r.Status, setup.Player = record.Status(in.text()), in.text()
	setup.Budget, setup.ProbeInterval, setup.Context, r.Versions.Scorer = in.count(), in.count(), in.count(), in.count()
	r.Events = make([]record.Event, in.upTo(maxEvents))

	environment := explore.New(c)
	step, unfolded := 0, 0
	var facts []fact
	for i := 0; i < len(r.Events) && !in.damaged; i++ {
		step += in.count()
		verb := explore.ActionType(in.text())
		if verb == "" {
			facts = readChange(in, facts)
			if unfolded += len(facts); unfolded > maxFacts {
				in.fail()
			}
			r.Events[i] = record.Event{Kind: record.Probed, Step: step, Belief: beliefOf(facts, step)}
			continue
		}
		action := explore.Action{Type: verb, Argument: in.text(), Symbol: in.text()}
		r.Events[i] = record.Event{Kind: record.Acted, Step: step, Action: &action, Observation: environment.Observe(action), Why: in.text()}
		if setup.Mode != record.Active {
			r.Script = append(r.Script, action)
		}
	}
	if in.damaged || len(in.data) > 0 || r.Validate() != nil {
		return nil, errDamaged
	}
	return r, nil
}
