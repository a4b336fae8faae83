package blind

import (
	"math"
	"slices"

	"tocs/engine/codebase"
)

// The settings of the regression. Rates from .03 to .05, and no thinning, score alike.
const (
	slotBits = 16
	passes   = 2
	rate     = 0.035
	// One pair in thinning of those with no edge is learned from, at that many times the weight.
	thinning = 3
)

// perType holds one number for each of the four edge types.
type perType [4]float64

// edgeModel is a logistic regression for each edge type, over hashed features
// of a pair of files. Every product is rounded on its own and the sigmoid is
// plain arithmetic, so that all platforms learn the same weights.
type edgeModel struct {
	weights [1 << slotBits][4]float32
}

// learnEdges fits the model with AdaGrad.
func learnEdges(examples []example) *edgeModel {
	m := &edgeModel{}
	squares := make([]perType, 1<<slotBits)
	var slots []uint32
	skipped := 0
	for range passes {
		for _, each := range examples {
			view, labels := newView(each.listing), labelsOf(each)
			for pair, label := range labels {
				source, target := pair/len(each.files), pair%len(each.files)
				weight := 1.0
				if label == (perType{}) {
					if skipped++; source == target || mix(uint64(skipped), 0)>>32%thinning != 0 {
						continue
					}
					weight = thinning
				}
				slots = view.features(slots[:0], source, target)
				m.step(slots, label, weight, squares)
			}
		}
	}
	return m
}

// labelsOf returns the true edges of each ordered pair of files, row by row.
func labelsOf(each example) []perType {
	index := make(map[string]int, len(each.files))
	for i, f := range each.files {
		index[f.path] = i
	}
	labels, types := make([]perType, len(index)*len(index)), codebase.EdgeTypes()
	for _, edge := range each.truth.Dependencies {
		labels[index[edge.Source]*len(index)+index[edge.Target]][slices.Index(types, edge.Type)] = 1
	}
	return labels
}

func (m *edgeModel) step(slots []uint32, label perType, weight float64, squares []perType) {
	for kind, chance := range m.chances(slots) {
		gradient := float64((chance - label[kind]) * weight)
		if math.Abs(gradient) < 0.003 {
			continue
		}
		for _, slot := range slots {
			squares[slot][kind] += float64(gradient * gradient)
			m.weights[slot][kind] -= float32(rate * gradient / math.Sqrt(squares[slot][kind]+0.5))
		}
	}
}

func (m *edgeModel) chances(slots []uint32) perType {
	sums := perType{-3, -3, -3, -3} // most pairs have no edge
	for _, slot := range slots {
		for kind, weight := range &m.weights[slot] {
			sums[kind] += float64(weight)
		}
	}
	for kind, sum := range sums {
		sums[kind] = sigmoid(sum)
	}
	return sums
}

// sigmoid takes exp(-x) to be (1 - x/256)^256.
func sigmoid(x float64) float64 {
	power := 1 - float64(min(x, 64)/256)
	for range 8 {
		power = float64(power * power)
	}
	return 1 / (1 + power)
}

// maxFiles bounds the pairs of a codebase from elsewhere. Further files get no edges.
const maxFiles = 400

// guess returns the edges that have at least leastChance, and how many true edges to expect in all.
func (m *edgeModel) guess(seen *listing) (candidates []candidate[codebase.Edge], expected float64) {
	view, types, files := newView(seen), codebase.EdgeTypes(), seen.files[:min(len(seen.files), maxFiles)]
	var slots []uint32
	for source, from := range files {
		for target, to := range files {
			if source == target {
				continue
			}
			slots = view.features(slots[:0], source, target)
			for kind, chance := range m.chances(slots) {
				if expected += chance; chance >= leastChance {
					edge := codebase.Edge{Source: from.path, Target: to.path, Type: types[kind]}
					candidates = append(candidates, candidate[codebase.Edge]{edge, chance})
				}
			}
		}
	}
	return candidates, expected
}
