package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tocs/engine/agent"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/generate"
	"tocs/engine/record"
)

// runFlags holds the flags of tocs run.
type runFlags struct {
	setup          record.Setup
	folder, output string
	json           bool
}

func runCommand() *cobra.Command {
	f := &runFlags{setup: record.Setup{Rules: record.DefaultRules()}}
	command := &cobra.Command{
		Use:   "run (--seed N | --codebase DIR) --agent NAME",
		Short: "Run an agent on a codebase and score it",
		Long:  "Run an agent on a generated or exported codebase, and print its scores.\n\nAgents:\n" + agentHelp(),
		Example: `  tocs run --seed 42 --agent reader
  tocs run --seed 42 --agent reader --track probe_only --output forgetful.json
  tocs run --codebase codebase --agent config-aware --json`,
		Args:    cobra.NoArgs,
		PreRunE: func(command *cobra.Command, _ []string) error { return f.check(command) },
		RunE:    work(func(command *cobra.Command, _ []string) error { return f.run(command) }),
	}
	flags := command.Flags()
	f.setup.Origin = addOriginFlags(command)
	flags.StringVar(&f.folder, "codebase", "", "a folder that holds ground_truth.json and a package")
	addChoice(command, &f.setup.Agent, "agent", "who explores", agentNames())
	addRuleFlags(command, &f.setup.Rules)
	flags.StringVarP(&f.output, "output", "o", "", "write the run's record to this file")
	flags.BoolVar(&f.json, "json", false, "print the result as one JSON object")
	return command
}

func addRuleFlags(command *cobra.Command, rules *record.Rules) {
	flags := command.Flags()
	flags.IntVar(&rules.Budget, "budget", rules.Budget, "how many actions the agent may take")
	flags.IntVar(&rules.ProbeInterval, "probe-interval", rules.ProbeInterval, "actions between probes")
	flags.IntVar(&rules.Context, "context", rules.Context, "characters of observations that reader holds, or 0 for no limit")
	addChoice(command, &rules.Mode, "mode", "who chooses what is seen", record.Modes())
	addChoice(command, &rules.Track, "track", "what becomes of a belief", record.Tracks())
}

func agentNames() (names []string) {
	for _, keyless := range episode.KeylessAgents() {
		names = append(names, keyless.Name)
	}
	return names
}

func agentHelp() string {
	var help strings.Builder
	for _, keyless := range episode.KeylessAgents() {
		fmt.Fprintf(&help, "  %-13s %s\n", keyless.Name, keyless.Summary)
	}
	return help.String()
}

func (f *runFlags) check(command *cobra.Command) error {
	if f.setup.Agent == "" {
		return fmt.Errorf("--agent is required: use one of %s", strings.Join(agentNames(), ", "))
	}
	if !slices.Contains(agentNames(), f.setup.Agent) {
		return fmt.Errorf("unknown agent %.60q: use one of %s", f.setup.Agent, strings.Join(agentNames(), ", "))
	}
	return errors.Join(excludeOrigin(command, "codebase"), generate.Validate(*f.setup.Origin), f.setup.Validate())
}

func (f *runFlags) run(command *cobra.Command) error {
	c, err := f.codebase(command)
	if err != nil {
		return err
	}
	var a agent.Agent
	if a, err = episode.NewKeyless(f.setup, c); err != nil {
		return err
	}
	r, err := episode.Run(command.Context(), f.setup, c, a)
	if r == nil {
		return err
	}
	return errors.Join(err, saveRecord(f.output, r), printResult(command.OutOrStdout(), episode.Score(r), f.json))
}

func (f *runFlags) codebase(command *cobra.Command) (*codebase.Codebase, error) {
	if !command.Flags().Changed("codebase") {
		return generate.Generate(*f.setup.Origin)
	}
	f.setup.Origin = nil
	if info, err := os.Stat(f.folder); err != nil {
		return nil, fmt.Errorf("%s: %w", f.folder, errors.Unwrap(err))
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: give the folder that holds %s", f.folder, codebase.TruthFile)
	}
	c, err := codebase.Load(os.DirFS(f.folder))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.folder, err)
	}
	return c, nil
}
