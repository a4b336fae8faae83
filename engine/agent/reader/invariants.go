package reader

import "tocs/engine/belief"

func invariants(v *view, _ *knowledge) []belief.Invariant { return v.memory.Invariants }
