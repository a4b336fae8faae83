//go:build js

package main

import (
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/player"
)

func scoringRoutes() []app.Route { return nil }

func scoringAddons() []player.Addon { return nil }
