//go:build js

package main

import (
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/browser"
	"tocs/wasm/internal/cytoscape"
	"tocs/wasm/internal/graph"
	"tocs/wasm/internal/player"
	"tocs/wasm/internal/playground"
)

func main() {
	browser.Run(routes(), browser.WidgetKinds{graph.Kind: cytoscape.Mount})
}

// routes lists the pages, the home page first. It also yields the navigation.
func routes() []app.Route {
	return []app.Route{
		{Name: "playground", Title: "Playground", New: func(a *app.App) app.Page { return playground.New(a, playerOptions()) }},
	}
}

// playerOptions are what every page's player starts from. List an addon here to have it on all.
func playerOptions() player.Options {
	return player.Options{Download: browser.Download}
}
