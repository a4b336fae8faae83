//go:build js

package main

import (
	"tocs/wasm/internal/app"
)

func labRoutes() []app.Route { return nil }

func inBackground() bool { return false }

func serveBackground() {}
