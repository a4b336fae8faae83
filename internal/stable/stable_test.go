package stable

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSortsAsTheStandardLibraryDoes(t *testing.T) {
	byTens := func(a, b uint8) int { return int(a/10) - int(b/10) }
	rapid.Check(t, func(t *rapid.T) {
		values := slices.Values(rapid.SliceOf(rapid.Uint8()).Draw(t, "values"))
		if got, want := Sorted(values, byTens), slices.SortedStableFunc(values, byTens); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
