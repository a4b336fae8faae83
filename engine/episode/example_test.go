package episode_test

import (
	"context"
	"fmt"
	"log"

	"tocs/engine/agent/reader"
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

// A run can be saved after any event, and taken up by a new agent.
func ExampleResume() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	origin := generate.Default()
	code, err := generate.Generate(origin)
	check(err)
	e, err := episode.Start(record.Setup{Origin: &origin, Agent: "reader", Rules: record.DefaultRules()}, code)
	check(err)
	check(e.Advance(context.Background(), reader.New()))
	file, err := record.Encode(e.Record())
	check(err)

	saved, err := record.Decode(file)
	check(err)
	e, err = episode.Resume(saved)
	check(err)
	check(e.Finish(context.Background(), reader.New()))
	fmt.Println(saved.Status, saved.Steps(), e.Record().Status, e.Record().Steps())
	// Output: running 1 out_of_budget 20
}
