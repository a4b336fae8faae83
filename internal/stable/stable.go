// Package stable sorts slices with one copy of the sorting code.
//
// The standard library's generic sorts are compiled anew for each element type,
// at about 2 kB of the browser's download apiece. These are slower, so a hot
// path should still use package slices.
package stable

import (
	"iter"
	"slices"
	"sort"
)

// Sort is slices.SortStableFunc.
func Sort[T any](values []T, compare func(a, b T) int) {
	sort.SliceStable(values, func(i, j int) bool { return compare(values[i], values[j]) < 0 })
}

// Sorted is slices.SortedStableFunc.
func Sorted[T any](values iter.Seq[T], compare func(a, b T) int) []T {
	sorted := slices.Collect(values)
	Sort(sorted, compare)
	return sorted
}
