// Package pastruns is the page that lists the runs kept in this browser, and
// the addon that keeps the run in a player.
package pastruns

import (
	"net/url"
	"slices"
	"strings"

	"tocs/engine/record"
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/history"
)

// View is the name of the page's route.
const View = "runs"

// Download saves a file on the visitor's machine.
type Download func(name, mediaType string, data []byte)

// Page is the list of past runs.
type Page struct {
	app      *app.App
	runs     *history.Runs
	download Download

	list   []history.Summary
	loaded bool
	err    error
	picked []string // ids, in the order of picking
	// doomed are the ids that the visitor is asked to confirm deleting.
	doomed []string
}

// New returns the page.
func New(a *app.App, runs *history.Runs, download Download) *Page {
	return &Page{app: a, runs: runs, download: download}
}

// Open implements app.Page.
func (p *Page) Open(url.Values) {
	p.doomed = nil
	p.refresh()
}

// Params implements app.Page.
func (*Page) Params() url.Values { return nil }

func (p *Page) refresh() {
	app.Async(p.app, p.runs.List, func(list []history.Summary, err error) {
		p.list, p.err, p.loaded = list, err, true
		p.picked = slices.DeleteFunc(p.picked, func(id string) bool { return !slices.Contains(p.ids(), id) })
	})
}

func (p *Page) ids() []string {
	ids := make([]string, len(p.list))
	for i, run := range p.list {
		ids[i] = run.ID
	}
	return ids
}

func (p *Page) pick(id string, on bool) {
	if p.picked = slices.DeleteFunc(p.picked, func(other string) bool { return other == id }); on {
		p.picked = append(p.picked, id)
	}
}

func (p *Page) deleteDoomed() {
	ids := p.doomed
	p.doomed = nil
	app.Async(p.app, func() (int, error) {
		for i, id := range ids {
			if err := p.runs.Delete(id); err != nil {
				return i, err
			}
		}
		return len(ids), nil
	}, func(_ int, err error) {
		if err != nil {
			p.app.Warn("A run could not be deleted: " + err.Error() + ".")
		}
		p.refresh()
	})
}

func (p *Page) save(run history.Summary) {
	app.Async(p.app, func() (*record.Record, error) { return p.runs.Get(run.ID) }, func(r *record.Record, err error) {
		if err != nil {
			p.app.Warn("The run could not be downloaded: " + err.Error() + ".")
			return
		}
		saveRecord(p.app, p.download, run.Title, r)
	})
}

func saveRecord(a *app.App, download Download, title string, r *record.Record) {
	data, err := record.Encode(r)
	if err != nil {
		a.Warn("The run could not be downloaded: " + err.Error() + ".")
		return
	}
	// The browser replaces whatever a file's name may not hold.
	download(strings.TrimSuffix(title, ".json")+".record.json", "application/json", data)
}
