package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/generate"
	"tocs/engine/record"
	"tocs/internal/engine/model"
)

// runFlags holds the flags of tocs run.
type runFlags struct {
	setup                  record.Setup
	model                  *modelFlags
	folder, output, resume string
	json                   bool
	// saved is the record that --resume names.
	saved *record.Record
}

func runCommand() *cobra.Command {
	f := &runFlags{setup: record.Setup{Rules: record.DefaultRules()}}
	command := &cobra.Command{
		Use:   "run (--seed N | --codebase DIR) --agent NAME",
		Short: "Run an agent on a codebase and score it",
		Long:  "Run an agent on a generated or exported codebase, and print its scores.\n\nAgents:\n" + agentHelp(),
		Example: `  tocs run --seed 42 --agent reader
  tocs run --seed 42 --agent reader --track probe_only --output forgetful.json
  tocs run --codebase codebase --agent config-aware --json
  tocs run --seed 42 --agent llm --provider anthropic --model MODEL --output run.json`,
		Args:    cobra.NoArgs,
		PreRunE: func(command *cobra.Command, _ []string) error { return f.check(command) },
		RunE:    work(func(command *cobra.Command, _ []string) error { return f.run(command) }),
	}
	flags := command.Flags()
	f.setup.Origin = addOriginFlags(command)
	flags.StringVar(&f.folder, "codebase", "", "a folder that holds ground_truth.json and a package")
	addChoice(command, &f.setup.Agent, "agent", "who explores", agentNames())
	addBudgetFlags(command, &f.setup.Budget, &f.setup.ProbeInterval)
	addContextFlag(command, &f.setup.Context)
	addChoice(command, &f.setup.Mode, "mode", "who chooses what is seen", record.Modes())
	addChoice(command, &f.setup.Track, "track", "what becomes of a belief", record.Tracks())
	flags.StringVarP(&f.output, "output", "o", "", "write the run's record to this file")
	flags.StringVar(&f.resume, "resume", "", "go on with the stopped or failed run in this record, under its own setup")
	f.model = addModelFlags(command)
	flags.BoolVar(&f.json, "json", false, "print the result as one JSON object")
	return command
}

func addBudgetFlags(command *cobra.Command, budget, probeInterval *int) {
	command.Flags().IntVar(budget, "budget", *budget, "how many actions the agent may take")
	command.Flags().IntVar(probeInterval, "probe-interval", *probeInterval, "actions between probes")
}

func addContextFlag(command *cobra.Command, size *int) {
	command.Flags().IntVar(size, "context", *size, "characters of observations that reader holds, or 0 for no limit")
}

func agentNames() (names []string) {
	for _, keyless := range episode.KeylessAgents() {
		names = append(names, keyless.Name)
	}
	return append(names, model.Name)
}

func agentHelp() string {
	var help strings.Builder
	for _, keyless := range episode.KeylessAgents() {
		fmt.Fprintf(&help, "  %-13s %s\n", keyless.Name, keyless.Summary)
	}
	fmt.Fprintf(&help, "  %-13s %s", model.Name, "A language model. Its key comes from the provider's usual variable, such as OPENAI_API_KEY.")
	return help.String()
}

func (f *runFlags) check(command *cobra.Command) error {
	options := f.model.options
	f.setup.Provider, f.setup.Model, f.setup.Reasoning, f.setup.MaxOutput = options.Provider, options.Model, options.Reasoning, options.MaxOutput
	if f.resume != "" {
		return f.checkResume(command)
	}
	isModel := f.setup.Agent == model.Name
	switch {
	case f.setup.Agent == "":
		return fmt.Errorf("--agent is required: use one of %s", strings.Join(agentNames(), ", "))
	case !slices.Contains(agentNames(), f.setup.Agent):
		return fmt.Errorf("unknown agent %.60q: use one of %s", f.setup.Agent, strings.Join(agentNames(), ", "))
	case isModel && (f.setup.Model == "" || !slices.Contains(providerNames(), f.setup.Provider)):
		return fmt.Errorf("--agent llm needs --model, and --provider with one of %s", strings.Join(providerNames(), ", "))
	case !isModel && f.setup.Provider+f.setup.Model+f.setup.Reasoning+f.model.baseURL != "" || !isModel && f.setup.MaxOutput != 0:
		return errors.New("--provider, --model, --base-url, --reasoning and --max-output go with --agent llm")
	}
	return errors.Join(excludeOrigin(command, "codebase"), generate.Validate(*f.setup.Origin), f.setup.Validate())
}

func (f *runFlags) run(command *cobra.Command) error {
	e, err := f.start(command)
	if err != nil {
		return err
	}
	if err := f.protectOutput(); err != nil {
		return err
	}
	r, err := f.play(command, e)
	if r == nil {
		return err
	}
	return errors.Join(err, printResult(command.OutOrStdout(), episode.Score(r), f.json))
}

func (f *runFlags) start(command *cobra.Command) (*episode.Episode, error) {
	if f.saved != nil {
		return episode.Resume(f.saved)
	}
	c, err := f.codebase(command)
	if err != nil {
		return nil, err
	}
	if absent := absentFiles(c); len(absent) > 0 {
		command.PrintErrln(printable(fmt.Sprintf("warning: %s: the truth names %s, which is not there or is skipped (%d in all)", f.folder, absent[0], len(absent))))
	}
	setup := f.setup
	if setup.Mode == record.PassiveReplay {
		setup.Mode = record.Active // play replays it once it has ended
	}
	return episode.Start(setup, c)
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

// absentFiles returns the files that the truth names and the codebase lacks, sorted.
func absentFiles(c *codebase.Codebase) []string {
	named := slices.Collect(maps.Keys(c.Truth.Modules))
	for _, edge := range c.Truth.Dependencies {
		named = append(named, edge.Source, edge.Target)
	}
	slices.Sort(named)
	return slices.DeleteFunc(slices.Compact(named), func(file string) bool {
		_, present := c.Files[file]
		return present || slices.Contains(c.Binaries, file)
	})
}
