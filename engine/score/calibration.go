package score

import (
	"maps"
	"math"
	"slices"

	"tocs/engine/belief"
)

const calibrationBins = 10

// calibrationError puts every believed edge, repeats included, in one of ten
// bins by confidence, and sums (bin size / all) × |mean confidence − share of
// true edges|. It is 0 for a belief without edges.
func (s *Scorer) calibrationError(b *belief.Belief) float64 {
	var confidence, hits [calibrationBins]float64
	claims := 0
	// A sum of floats depends on its order, which a map does not fix.
	for _, source := range slices.Sorted(maps.Keys(b.Components)) {
		for _, claim := range b.Components[source].Edges {
			bin := min(max(int(claim.Confidence*calibrationBins), 0), calibrationBins-1)
			confidence[bin] += claim.Confidence
			if s.known[s.resolveEdge(source, claim)] {
				hits[bin]++
			}
			claims++
		}
	}
	if claims == 0 {
		return 0
	}
	gap := 0.0
	for bin := range calibrationBins {
		gap += math.Abs(confidence[bin] - hits[bin])
	}
	return gap / float64(claims)
}
