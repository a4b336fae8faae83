// Package blind is the baseline that opens no file. It lists the folders and
// guesses the edges and invariants that were frequent, for files named and placed
// alike, in other codebases. Its score is the floor that guessing reaches.
//
// It learns from generated codebases of one pattern, complexity and naming, on
// first use. It is never told the seed under test. It guesses at a codebase from
// elsewhere in the same way, and does well only as far as that one resembles ours.
package blind

import (
	"cmp"
	"context"
	"slices"

	"tocs/engine/agent"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
	"tocs/engine/generate"
	"tocs/engine/record"
)

// New returns the guesser for codebases of the origin's kind; its seed is
// ignored. For an origin that cannot be generated, such as the zero Origin of a
// codebase from elsewhere, it takes the default kind.
func New(kind codebase.Origin) agent.Agent {
	if generate.Validate(kind) != nil {
		kind = generate.Default()
	}
	kind.Seed = 0
	return guesser{kind}
}

type guesser struct{ kind codebase.Origin }

// Act lists the folders breadth first, and then stops.
func (guesser) Act(_ context.Context, history agent.History) (agent.Move, error) {
	if _, unlisted := discovered(history); len(unlisted) > 0 {
		action := explore.Action{Type: explore.List, Argument: unlisted[0]}
		return agent.Move{Action: action, Why: "File names are all that I go by."}, nil
	}
	return agent.Move{Action: explore.Action{Type: explore.Done}, Why: "Every folder is listed, and I open nothing."}, nil
}

// Believe guesses from the paths seen so far.
func (g guesser) Believe(_ context.Context, history agent.History) (agent.Answer, error) {
	paths, _ := discovered(history)
	seen := newListing(paths)
	learned, err := modelFor(g.kind, seen)
	if err != nil {
		return agent.Answer{}, err
	}
	guess := &belief.Belief{
		Step:        history.Step,
		Components:  map[string]belief.Component{},
		Unexplored:  paths,
		Uncertainty: "No file was opened: all of this is guessed from names.",
	}
	for _, file := range seen.files {
		guess.Components[file.path] = belief.Component{Path: file.path, Status: belief.Inferred, Confidence: belief.DefaultConfidence}
	}
	for _, edge := range best(learned.edges.guess(seen)) {
		guess.Add(edge.claim, edge.confidence())
	}
	for _, rule := range best(learned.rules.guess(seen), learned.rules.mean) {
		guess.Invariants = append(guess.Invariants, belief.Invariant{
			Type: rule.claim.Type.InvariantType(), Description: "Frequent in other codebases.",
			Structured: &rule.claim, Confidence: rule.confidence(),
		})
	}
	answer := agent.Answer{Belief: guess.Clone()}
	if history.Track == record.GraphMemory {
		answer.Retract = belief.Retracted(history.Memory, guess) // a fuller listing outdates some guesses
	}
	return answer, nil
}

// leastChance cuts off the long tail: a claim helps only if its chance is above half the F1.
const leastChance = 0.01

// candidate is a claim with the chance that it is true.
type candidate[T any] struct {
	claim  T
	chance float64
}

func (c candidate[T]) confidence() float64 {
	return float64(int(c.chance*1000)) / 1000
}

// best returns the likeliest candidates, cut off where the expected F1 peaks.
// truths is the expected number of true claims, if the candidates do not cover them all.
func best[T any](candidates []candidate[T], truths float64) []candidate[T] {
	sum := 0.0
	for _, each := range candidates {
		sum += each.chance
	}
	truths = max(truths, sum)
	// Sorting positions is several times as fast as a stable sort of the candidates.
	order := make([]int, len(candidates))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		if byChance := cmp.Compare(candidates[b].chance, candidates[a].chance); byChance != 0 {
			return byChance
		}
		return a - b
	})
	hits, peak, cut := 0.0, 0.0, 0
	for rank, i := range order {
		hits += candidates[i].chance
		if f1 := 2 * hits / (float64(rank+1) + truths); f1 > peak {
			peak, cut = f1, rank+1
		}
	}
	likeliest := make([]candidate[T], cut)
	for rank := range likeliest {
		likeliest[rank] = candidates[order[rank]]
	}
	return likeliest
}
