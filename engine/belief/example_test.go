package belief_test

import (
	"fmt"

	"tocs/engine/belief"
	"tocs/engine/codebase"
)

func Example() {
	var b belief.Belief
	b.Add(codebase.Edge{Source: "shop/cart.py", Target: "shop/money.py", Type: codebase.Imports}, 0.9)
	fmt.Println(b.Components["shop/cart.py"].Status, b.Edges())
	// Output: inferred [{shop/cart.py shop/money.py IMPORTS}]
}

func ExampleRetracted() {
	imports := codebase.Edge{Source: "shop/cart.py", Target: "shop/money.py", Type: codebase.Imports}
	calls := codebase.Edge{Source: "shop/cart.py", Target: "shop/money.py", Type: codebase.CallsAPI}
	var earlier, next belief.Belief
	earlier.Add(imports, 0.9)
	earlier.Add(calls, 0.5)
	next.Add(imports, 1)
	fmt.Println(belief.Retracted(&earlier, &next).Edges)
	// Output: [{shop/cart.py shop/money.py CALLS_API}]
}
