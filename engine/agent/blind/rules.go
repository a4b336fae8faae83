package blind

import "tocs/engine/codebase"

// ruleModel knows how often each shape of invariant was planted where it could
// have been. A shape is a constraint with kinds of place in place of paths.
type ruleModel struct {
	shapes []candidate[codebase.Constraint]
	// mean is the number of invariants in an average codebase.
	mean float64
}

// places returns the paths of each kind of file and folder. No place is its own kind.
func (l *listing) places() map[string][]string {
	places := map[string][]string{"": {""}}
	for _, f := range l.files {
		places[f.kind] = append(places[f.kind], f.path)
	}
	for _, f := range l.folders {
		places[f.kind] = append(places[f.kind], f.path)
	}
	return places
}

func learnRules(examples []example) *ruleModel {
	var shapes []codebase.Constraint
	var allPlaces []map[string][]string
	planted, total := map[codebase.Constraint]int{}, 0
	for _, each := range examples {
		places, kinds := each.places(), map[string]string{}
		for kind, paths := range places {
			for _, path := range paths {
				kinds[path] = kind
			}
		}
		for _, invariant := range each.truth.Invariants {
			shape := *invariant.Structured
			shape.Src, shape.Dst, shape.Via = kinds[shape.Src], kinds[shape.Dst], kinds[shape.Via]
			// A shape that was seen only once is noise.
			if planted[shape]++; planted[shape] == 2 {
				shapes = append(shapes, shape)
			}
		}
		allPlaces, total = append(allPlaces, places), total+len(each.truth.Invariants)
	}
	m := &ruleModel{mean: float64(total) / float64(len(examples))}
	for _, shape := range shapes {
		chances := 3 // pulls the rate of a rare shape towards zero
		for _, places := range allPlaces {
			chances += len(places[shape.Src]) * len(places[shape.Dst]) * len(places[shape.Via])
		}
		m.shapes = append(m.shapes, candidate[codebase.Constraint]{shape, float64(planted[shape]) / float64(chances)})
	}
	return m
}

func (m *ruleModel) guess(seen *listing) []candidate[codebase.Constraint] {
	var candidates []candidate[codebase.Constraint]
	places := seen.places()
	for _, shape := range m.shapes {
		if shape.chance < leastChance {
			continue
		}
		for _, src := range places[shape.claim.Src] {
			for _, dst := range places[shape.claim.Dst] {
				for _, via := range places[shape.claim.Via] {
					guess := shape
					guess.claim.Src, guess.claim.Dst, guess.claim.Via = src, dst, via
					if dst == "" || dst != src && dst != via {
						candidates = append(candidates, guess)
					}
				}
			}
		}
	}
	return candidates
}
