//go:build js

package main

import (
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/player"
)

func learnRoutes() []app.Route { return nil }

func learnAddons() []player.Addon { return nil }
