//go:build js

package main

import (
	"tocs/wasm/internal/app"
)

func playRoutes() []app.Route { return nil }
