//go:build js

package main

import (
	"sync"
	"syscall/js"

	"tocs/wasm/internal/app"
	"tocs/wasm/internal/browser"
	"tocs/wasm/internal/player"
	"tocs/wasm/internal/server"
)

// siteServer returns the site's Worker, which every page shares.
var siteServer = sync.OnceValue(func() *server.Server {
	return server.New(browser.Fetch, func() bool {
		static := js.Global().Get("document").Call("getElementById", "app").Get("dataset").Get("static")
		return !static.Truthy() && js.Global().Get("navigator").Get("onLine").Truthy()
	})
})

func liveRoutes() []app.Route { return nil }

func liveAddons() []player.Addon { return nil }
