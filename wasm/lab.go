//go:build js

package main

import (
	"context"

	"tocs/engine/record"
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/background"
	"tocs/wasm/internal/browser"
	"tocs/wasm/internal/findings"
	"tocs/wasm/internal/lab"
	"tocs/wasm/internal/player"
	"tocs/wasm/internal/viewer"
)

const studyJob = "study"

func labRoutes() []app.Route {
	return []app.Route{{Name: lab.Route, Title: "Lab", New: func(a *app.App) app.Page {
		return lab.New(a, lab.Options{
			Background: func(ctx context.Context, input []byte, receive func([]byte)) error {
				return background.Run(ctx, studyJob, input, receive)
			},
			Picker: modelPicker(a), Runs: pastRuns(), Download: browser.Download,
			Show: func(r *record.Record, step int) {
				if step > 0 {
					viewer.ShowAt(a, r, step)
				} else {
					viewer.Show(a, r)
				}
			},
		})
	}}}
}

func labAddons() []player.Addon { return []player.Addon{findings.Addon()} }
