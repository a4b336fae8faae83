package agent_test

import (
	"context"
	"fmt"
	"log"

	"tocs/engine/agent"
	"tocs/engine/belief"
	"tocs/engine/episode"
	"tocs/engine/explore"
	"tocs/engine/generate"
	"tocs/engine/record"
)

// glance lists the root, stops, and believes nothing.
type glance struct{}

func (glance) Act(_ context.Context, history agent.History) (agent.Move, error) {
	if history.Step == 0 {
		return agent.Move{Action: explore.Action{Type: explore.List}, Why: "See what is there."}, nil
	}
	return agent.Move{Action: explore.Action{Type: explore.Done}}, nil
}

func (glance) Believe(context.Context, agent.History) (agent.Answer, error) {
	return agent.Answer{Belief: &belief.Belief{Uncertainty: "I have opened no file."}}, nil
}

func Example() {
	code, err := generate.Generate(generate.Default())
	if err != nil {
		log.Fatal(err)
	}
	run, err := episode.Run(context.Background(), record.Setup{Agent: "glance", Rules: record.DefaultRules()}, code, glance{})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range run.Log() {
		fmt.Println(entry.Action)
	}
	fmt.Println(run.Status, episode.Score(run).Accuracy.EdgeF1)
	// Output:
	// LIST()
	// DONE()
	// done 0
}
