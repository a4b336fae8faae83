// Command agent plugs an agent of your own into the engine: go run ./examples/agent
package main

import (
	"context"
	"fmt"
	"log"

	"tocs/engine/agent"
	"tocs/engine/agent/baseline"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/generate"
	"tocs/engine/record"
)

// trusting explores as a baseline does, and believes that whoever imports also calls.
type trusting struct{ agent.Agent }

func (t trusting) Believe(ctx context.Context, history agent.History) (agent.Answer, error) {
	answer, err := t.Agent.Believe(ctx, history)
	if err != nil {
		return answer, err
	}
	for _, edge := range answer.Belief.Edges() {
		answer.Belief.Add(codebase.Edge{Source: edge.Source, Target: edge.Target, Type: codebase.CallsAPI}, 0.6)
	}
	return answer, nil
}

func main() {
	code, err := generate.Generate(generate.Default())
	if err != nil {
		log.Fatal(err)
	}
	setup := record.Setup{Agent: "trusting", Rules: record.DefaultRules()}
	run, err := episode.Run(context.Background(), setup, code, trusting{baseline.BFSImport()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("edge F1 %.3f\n", episode.Score(run).Accuracy.EdgeF1)
}
