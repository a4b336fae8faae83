package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tocs/engine/agent"
	"tocs/engine/agent/model"
	"tocs/engine/episode"
	"tocs/engine/record"
)

// play runs an episode to its end. A model's work is paid for, so it is saved
// after every step, in a temporary file if the user named none.
func (f *runFlags) play(command *cobra.Command, e *episode.Episode) (*record.Record, error) {
	begun := e.Record()
	a, err := f.model.newAgent(command, begun.Setup, begun.Revisions[0])
	if err != nil {
		return nil, err
	}
	paid := begun.Setup.Agent == model.Name
	if paid && f.output == "" {
		f.output = filepath.Join(os.TempDir(), "tocs-run-"+rand.Text()[:10]+".json")
		command.PrintErrln("Saving the run to", f.output)
	}
	finish := func() error { return e.Finish(command.Context(), a) }
	if paid {
		finish = func() error { return f.finishSaving(command, e, a) }
	}
	err = finish()
	if err == nil && f.setup.Mode == record.PassiveReplay && begun.Setup.Mode == record.Active {
		if e, err = episode.Replay(e.Record()); err != nil {
			return nil, err
		}
		err = finish()
	}
	return e.Record(), errors.Join(err, saveRecord(f.output, e.Record()))
}

func (f *runFlags) finishSaving(command *cobra.Command, e *episode.Episode, a agent.Agent) error {
	for e.Next() != episode.NeedNothing {
		// Saving first also finds a file that cannot be written before a token is spent.
		if err := saveRecord(f.output, e.Record()); err != nil {
			return err
		}
		err := e.Advance(command.Context(), a)
		events := e.Record().Events
		last := events[len(events)-1]
		if err != nil {
			return fmt.Errorf("%w\nThe run is saved. To go on from step %d, give the same command with --resume %s", last.Problem, last.Step, f.output)
		}
		command.PrintErrln(printable(fmt.Sprintf("step %2d  %s", last.Step, describe(last))))
	}
	return nil
}

func describe(event record.Event) string {
	var text string
	switch {
	case event.Action != nil:
		text = event.Action.String()
	case event.Belief != nil:
		text = fmt.Sprintf("belief: %d components, %d edges", len(event.Belief.Components), len(event.Belief.Edges()))
	case event.Problem != nil:
		text = "unreadable: " + event.Problem.Message
	default:
		text = string(event.Kind)
	}
	if event.Reply != nil {
		for _, note := range event.Reply.Notes {
			text += "\n         note: " + note.Message
		}
	}
	return text
}
