//go:build js

package main

import (
	"sync"
	"syscall/js"

	"tocs/wasm/internal/app"
	"tocs/wasm/internal/browser"
	"tocs/wasm/internal/picker"
	"tocs/wasm/internal/player"
	"tocs/wasm/internal/server"
)

// siteServer returns the site's Worker, which every page shares.
var siteServer = sync.OnceValue(func() *server.Server {
	return server.New(browser.Fetch, func() bool {
		static := js.Global().Get("document").Call("getElementById", "app").Get("dataset").Get("static")
		return static.String() != "true" && js.Global().Get("navigator").Get("onLine").Truthy()
	})
})

var keyring = sync.OnceValue(func() *picker.Keyring {
	return picker.NewKeyring(browser.Local, js.Global().Get("location").Get("origin").String())
})

// modelPicker returns new fields for choosing a model. All of them share the tab's keys.
func modelPicker(a *app.App) *picker.Picker { return picker.New(a, siteServer(), keyring()) }

func liveRoutes() []app.Route { return nil }

func liveAddons() []player.Addon { return nil }
