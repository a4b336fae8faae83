//go:build js

package main

import (
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/player"
)

func liveRoutes() []app.Route { return nil }

func liveAddons() []player.Addon { return nil }
