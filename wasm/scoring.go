//go:build js

package main

import (
	"sync"

	"tocs/wasm/internal/app"
	"tocs/wasm/internal/browser"
	"tocs/wasm/internal/history"
	"tocs/wasm/internal/player"
)

// pastRuns returns the one history that every page shares.
var pastRuns = sync.OnceValue(func() *history.Runs { return history.New(&browser.Database{}) })

func scoringRoutes() []app.Route { return nil }

func scoringAddons() []player.Addon { return nil }
