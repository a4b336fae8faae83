//go:build js

package main

import (
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/player"
)

func shareRoutes() []app.Route { return nil }

func shareAddons() []player.Addon { return nil }
