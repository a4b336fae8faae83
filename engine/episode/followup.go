package episode

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tocs/engine/agent"
	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/engine/record"
)

// ThenChange plans a change. Once the agent has finished exploring, the codebase
// becomes next, the agent is shown the change's message, and the same
// conversation goes on with a fresh budget.
func (e *Episode) ThenChange(next *codebase.Codebase, change codebase.Change) error {
	if e.record.Setup.Mode != record.Active || e.record.Change != nil || len(e.record.Questions) > 0 {
		return errors.New("a change needs an active run with no other change and no questions")
	}
	e.record.Change, e.record.Revisions = &change, append(slices.Clip(e.record.Revisions), next)
	e.settle()
	return nil
}

// ThenAsk plans questions, which are put to the agent after its last probe. The
// agent must be an agent.Examinee.
func (e *Episode) ThenAsk(questions []codebase.Question) error {
	if e.record.Change != nil || len(e.record.Questions) > 0 {
		return errors.New("questions need a run with no change and no other questions")
	}
	e.record.Questions = questions
	e.settle()
	return nil
}

func (e *Episode) change() {
	e.environment = explore.New(e.record.Revisions[1])
	e.log(record.Event{Kind: record.Changed, Step: e.record.Steps(), Observation: e.record.Change.Message})
}

func (e *Episode) examine(ctx context.Context, a agent.Agent) error {
	examinee, able := a.(agent.Examinee)
	if !able {
		return fmt.Errorf("the agent %s cannot answer questions", e.record.Setup.Agent)
	}
	answers, err := examinee.Choose(ctx, e.History(), e.record.Prompts())
	if err == nil {
		e.log(record.Event{Kind: record.Answered, Step: e.record.Steps(), Choices: answers.Options, Problem: answers.Unreadable, Reply: answers.Reply})
	}
	return err
}
