package codebase_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"tocs/engine/codebase"
)

func ExampleLoad() {
	folder := fstest.MapFS{ // or os.DirFS(path)
		"ground_truth.json": {Data: []byte(`{"dependency_edges": [{"source": "shop/cart.py", "target": "shop/money.py", "type": "IMPORTS"}]}`)},
		"shop/cart.py":      {Data: []byte("from . import money\n")},
		"shop/money.py":     {},
	}
	c, err := codebase.Load(folder)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Paths(), c.Truth.Dependencies[0].Type)
	// Output: [shop/cart.py shop/money.py] IMPORTS
}

func ExampleIsComponent() {
	fmt.Println(codebase.IsComponent("p/runner.py"), codebase.IsComponent("p/tests/helpers.py"), codebase.IsComponent("p/__init__.py"))
	// Output: true false false
}

func ExampleConstraint_Essential() {
	rule := codebase.Constraint{Type: codebase.InterfaceOnly, Src: "shop/cart.py", Dst: "shop/store", Via: "shop/api.py", Pattern: "no_io"}
	fmt.Printf("%+v\n", rule.Essential())
	// Output: {Type:INTERFACE_ONLY Src: Dst:shop/store Via:shop/api.py Pattern:}
}
