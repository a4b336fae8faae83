package episode_test

import (
	"context"
	"fmt"
	"log"

	"tocs/engine/episode"
	"tocs/engine/generate"
	"tocs/engine/record"
)

func Example() {
	origin := generate.Default()
	run, err := episode.RunKeyless(context.Background(), record.Setup{Origin: &origin, Agent: "oracle", Rules: record.DefaultRules()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Status, run.Steps(), episode.Score(run).Accuracy.EdgeF1)
	// Output: out_of_budget 20 1
}
