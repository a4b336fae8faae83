package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"tocs/engine/agent"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/record"
	"tocs/internal/engine/llm"
	"tocs/internal/engine/llm/endpoint"
	"tocs/internal/engine/model"
	"tocs/internal/nettransport"
)

// modelFlags say which model to call, and how.
type modelFlags struct {
	options llm.Options
	baseURL string
}

func addModelFlags(command *cobra.Command) *modelFlags {
	f := &modelFlags{}
	flags := command.Flags()
	addChoice(command, &f.options.Provider, "provider", "for llm, whose API to speak", providerNames())
	flags.StringVar(&f.options.Model, "model", "", "for llm, the model's name")
	flags.StringVar(&f.baseURL, "base-url", "", "for llm, another server than the provider's, such as http://localhost:11434/v1")
	flags.IntVar(&f.options.MaxOutput, "max-output", 0, "for llm, the most tokens in one reply")
	flags.StringVar(&f.options.Reasoning, "reasoning", "", "for llm, ask for reasoning: auto, or an effort such as low")
	flags.DurationVar(&f.options.Stall, "stall", 3*time.Minute, "for llm, how long a call may be silent")
	return f
}

func providerNames() (names []string) {
	for _, provider := range endpoint.All() {
		names = append(names, provider.ID)
	}
	return names
}

// newAgent returns the agent that a setup names, keyless or a model.
func (f *modelFlags) newAgent(command *cobra.Command, setup record.Setup, c *codebase.Codebase) (agent.Agent, error) {
	if setup.Agent != model.Name {
		return episode.NewKeyless(setup, c)
	}
	options := f.options
	options.Provider, options.Model, options.Reasoning, options.MaxOutput = setup.Provider, setup.Model, setup.Reasoning, setup.MaxOutput
	client, err := f.newClient(command, options)
	if err != nil {
		return nil, err
	}
	return model.New(client), nil
}

func (f *modelFlags) newClient(command *cobra.Command, options llm.Options) (*llm.Client, error) {
	options.Observer.Retry = func(cause *record.Problem, wait time.Duration) {
		command.PrintErrln(printable(fmt.Sprintf("%s Trying again in %s.", cause.Message, wait.Round(100*time.Millisecond))))
	}
	return nettransport.NewClient(options, f.baseURL, nettransport.KeyFromEnvironment(options.Provider, f.baseURL))
}

func modelsCommand() *cobra.Command {
	f := &modelFlags{}
	command := &cobra.Command{
		Use:     "models --provider NAME",
		Short:   "List the models that a provider offers",
		Example: "  tocs models --provider openai-compatible --base-url http://localhost:11434/v1",
		Args:    cobra.NoArgs,
		RunE: work(func(command *cobra.Command, _ []string) error {
			client, err := f.newClient(command, f.options)
			if err != nil {
				return err
			}
			models, err := client.Models(command.Context())
			if err != nil {
				return err
			}
			var r report
			for _, listed := range models {
				r.line("%s", listed.ID)
			}
			return r.print(command.OutOrStdout())
		}),
	}
	addChoice(command, &f.options.Provider, "provider", "whose API to speak", providerNames())
	command.Flags().StringVar(&f.baseURL, "base-url", "", "another server than the provider's")
	cobra.CheckErr(command.MarkFlagRequired("provider"))
	return command
}
