package baseline_test

import (
	"context"
	"fmt"
	"log"

	"tocs/engine/agent/baseline"
	"tocs/engine/codebase"
	"tocs/engine/episode"
	"tocs/engine/record"
)

func ExampleBFSImport() {
	code := &codebase.Codebase{Files: map[string]string{"shop/cart.py": "from . import money\n", "shop/money.py": ""}}
	run, err := episode.Run(context.Background(), record.Setup{Agent: "bfs-import", Rules: record.DefaultRules()}, code, baseline.BFSImport())
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range run.Log() {
		fmt.Println(entry.Action)
	}
	fmt.Println(run.Beliefs()[0].Edges())
	// Output:
	// LIST()
	// LIST(shop)
	// OPEN(shop/cart.py)
	// OPEN(shop/money.py)
	// DONE()
	// [{shop/cart.py shop/money.py IMPORTS}]
}
