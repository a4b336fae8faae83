//go:build js

package main

import (
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/player"
)

func labRoutes() []app.Route { return nil }

func labAddons() []player.Addon { return nil }

func inBackground() bool { return false }

func serveBackground() {}
