// Package browser is the app's door to JavaScript: the document, the address
// bar, timers, promises, requests, downloads and storage. It builds for wasm only.
//
// Pages do not import it. Each declares the functions that it needs, and
// package main hands them over, so that state and views test natively.
//
// A function that waits for a promise must be called from a goroutine of its
// own. In an event handler it would stop the event loop that it waits on.
package browser
