package reader_test

import (
	"fmt"
	"testing"

	"tocs/engine/generate"
	"tocs/engine/record"
	"tocs/engine/score"
)

func benchmarkEpisode(b *testing.B, pattern, complexity string, rules record.Rules) {
	b.Helper()
	b.ReportAllocs()
	steps := 0
	for b.Loop() {
		c := generated(b, 42, pattern, complexity, "paper")
		r := play(b, c, rules)
		if _, err := score.New(&c.Truth).Run(r.Beliefs(), r.Log()); err != nil {
			b.Fatal(err)
		}
		steps = r.Steps()
	}
	b.ReportMetric(float64(steps), "actions")
}

// BenchmarkEpisode generates a codebase, plays the reader with the defaults, and scores the run.
func BenchmarkEpisode(b *testing.B) {
	for _, pattern := range generate.Patterns() {
		b.Run(pattern, func(b *testing.B) { benchmarkEpisode(b, pattern, "medium", record.DefaultRules()) })
	}
}

func BenchmarkLargeEpisode(b *testing.B) {
	for _, budget := range []int{20, 50, 200} {
		rules := record.DefaultRules()
		rules.Budget = budget
		b.Run(fmt.Sprint("budget=", budget), func(b *testing.B) { benchmarkEpisode(b, "pipeline", "large", rules) })
	}
	rules := record.DefaultRules()
	rules.Budget, rules.Context = 200, 0
	b.Run("budget=200,context=0", func(b *testing.B) { benchmarkEpisode(b, "pipeline", "large", rules) })
}
