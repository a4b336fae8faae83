//go:build js

package main

import (
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/browser"
	"tocs/wasm/internal/history"
	"tocs/wasm/internal/pastruns"
	"tocs/wasm/internal/player"
	"tocs/wasm/internal/report"
	"tocs/wasm/internal/scoring"
)

var sharedRuns = history.New(&browser.Database{})

// pastRuns returns the one history that every page shares.
func pastRuns() *history.Runs { return sharedRuns }

func scoringRoutes() []app.Route {
	return []app.Route{
		{Name: scoring.View, Title: "Score", New: func(a *app.App) app.Page {
			return scoring.New(a, scoring.Options{Player: playerOptions(), Runs: pastRuns(), Download: browser.Download, Yield: browser.Yield})
		}},
		{Name: pastruns.View, Title: "Past runs", New: func(a *app.App) app.Page { return pastruns.New(a, pastRuns(), browser.Download) }},
	}
}

func scoringAddons() []player.Addon {
	return []player.Addon{pastruns.Addon(pastRuns(), browser.Download), report.Addon()}
}
