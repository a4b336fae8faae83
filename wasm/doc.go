// Command wasm is the browser app. State lives in Go, a view is a function from
// state to HTML, and idiomorph patches the document to match after each change.
//
// # Packages
//
// All are under internal/. Only browser and cytoscape use syscall/js; the rest
// test natively, through app/apptest.
//
//	app         the core: routes, events, redraws, the URL, notices
//	browser     JavaScript: the host of the core, promises, fetch, downloads, storage
//	ui          base components: buttons, fields, tabs, cards, tables, dialogs
//	scene       what the screen shows of a record at a step
//	player      one run on screen, with its controls and slots
//	graph       the belief graph's layout, elements and styles
//	cytoscape   the binding to Cytoscape.js, and the widget that draws a graph
//	chart       scores as lines in an SVG
//	source      highlighted source text
//	setup       a run's setup as link parameters and as form fields
//	playground  the home page
//
// # Events and slow work
//
// A view attaches a closure with app.OnClick or app.On, and the app redraws
// when it returns. A handler must not block. Do slow work in a goroutine, and
// change state from there only through App.Update; app.Async does both:
//
//	app.Async(a, file.Read, func(data []byte, err error) { p.data, p.err = data, err })
//
// After each redraw the address bar shows the page's Params. Call
// App.Checkpoint in a handler whose change Back should undo.
//
// # Adding a page
//
//  1. Write a package with a type that implements app.Page. What it needs of
//     the browser, it takes as a function or a small interface in its constructor.
//  2. Add a line to routes in main.go. The page opens at ?view=NAME, and is in
//     the navigation unless it is Unlisted.
//  3. Put its styles in site/css/NAME.css, using the tokens of tokens.css, and
//     import that file in site/style.css.
//
// To show a run, keep a player.New in the page, Load a record into it and put
// its View in yours. For a live run, call Play once and Replace as the record grows.
//
// # Adding to the player
//
// Write a package that returns a player.Addon, and list it in playerOptions in
// main.go. An addon has slots in the toolbar, in two of the cards, in the details
// of the selection and below the player. Each is given the Player, and draws from
// its Run, Scene and Selection. It must show nothing of the truth under Options.NoTruth.
//
// # Adding a widget
//
// For a part that a JavaScript library draws, hand the library over in
// site/main.ts, put app.Mount on an empty element, and list the kind in main.
package main
