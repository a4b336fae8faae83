// Command wasm is the browser app. State lives in Go, a view is a function from
// state to HTML, and idiomorph patches the document to match after each change.
//
// # Packages
//
// All are under internal/, and test natively through app/apptest, but for the
// few files that use syscall/js. The files beside this one hand each feature
// the parts of the browser that it needs.
//
//	app, browser, ui        the core: routes, events, the URL; JavaScript; base components
//	background              a second instance of this program, in a Web Worker
//	server                  what the Worker offers
//	history, storage        past runs in IndexedDB; text in the browser's storage
//	scene, player           what the screen shows of a record at a step, and its controls
//	graph, cytoscape        the belief graph's layout and styles, and the binding that draws it
//	chart, source, evidence score curves, highlighted text, and the lines behind a claim
//	setup, label, dropzone  a run's setup in a link and a form; its name in words; a box for files
//	playground              the home page, with the tour
//	live, picker            a real model's run, and the choice of model and key
//	replies, prose          a model's words in the player, through the program in markdown/
//	shelf, share, export    runs in links and on the Worker; the Share and Export buttons
//	viewer, compare         one run from elsewhere, and two side by side
//	gallerypage, pastruns   the operator's runs, and this browser's
//	scoring, report         scoring dropped files, and every figure of a run
//	lab, findings           studies, and what they measure in one run
//	game, play, debrief     a person as the agent: the state, the page, the end
//	lesson, lessons         one lesson's runs and claims, and the page
//	handout, classroom      links for a class, and its hand-ins
//	teach                   the class page
//
// # Events and slow work
//
// A view attaches a closure with app.OnClick or app.On, and the app redraws
// when it returns. A handler must not block. Do slow work in a goroutine, and
// change state from there only through App.Update; app.Async does both:
//
//	app.Async(a, file.Read, func(data []byte, err error) { p.data, p.err = data, err })
//
// A goroutine that computes holds the page's one thread all the same. Cut such
// work into parts for App.Gradually, or give it to package background.
//
// After each redraw the address bar shows the page's Params. Call
// App.Checkpoint in a handler whose change Back should undo.
//
// # Adding a page
//
//  1. Write a package with a type that implements app.Page. What it needs of
//     the browser, it takes as a function or a small interface in its constructor.
//  2. Add a route to its feature's file here, or to routes in main.go. The page opens at ?view=NAME, and is in
//     the navigation unless it is Unlisted.
//  3. Put its styles in site/css/NAME.css, using the tokens of tokens.css, and
//     import that file in site/style.css.
//  4. Name each link parameter in a constant that ends in Param, and begin each
//     storage key with "tocs.", so that frozen_test.go finds them.
//
// To show a run, keep a player.New in the page, Load a record into it and put
// its View in yours. For a live run, call Play once and Replace as the record grows.
//
// # Adding to the player
//
// Write a package that returns a player.Addon, and list it in playerOptions in
// main.go. An addon has slots in the toolbar, in the card of scores, in the details
// of the selection and below the player. Each is given the Player, and draws from
// its Run, Scene and Selection. It must show nothing of the truth under Options.NoTruth.
//
// # Adding a widget
//
// For a part that a JavaScript library draws, hand the library over in
// site/main.ts, put app.Mount on an empty element, and list the kind in main.
package main
