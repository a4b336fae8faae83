package reader

import (
	"fmt"
	"path"
	"strings"

	"tocs/engine/agent"
	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/agent/reader/internal/trace"
	"tocs/engine/codebase"
	"tocs/engine/explore"
)

// planner keeps the best action offered to it. An action's worth is roughly the
// number of new edges that it should give.
type planner struct {
	*view
	*knowledge
	files []string
	best  explore.Action
	worth float64
	why   func() string
}

func plan(v *view, k *knowledge) agent.Move {
	p := &planner{view: v, knowledge: k, files: v.Tree.Files()}
	p.offerStart()
	p.offerNeeds()
	p.offerSearches()
	p.offerFiles()
	p.offerFolders()
	if p.why == nil {
		return agent.Move{Action: explore.Action{Type: explore.Done}, Why: "Every file I know of has been read."}
	}
	return agent.Move{Action: p.best, Why: p.why()}
}

func (p *planner) offer(worth float64, verb explore.ActionType, argument string, why func() string) {
	if worth > p.worth && !p.did(verb, argument) && (verb != explore.Open || p.exists(argument)) {
		p.best, p.worth, p.why = explore.Action{Type: verb, Argument: argument}, worth, why
	}
}

func say(format string, arguments ...any) func() string {
	return func() string { return fmt.Sprintf(format, arguments...) }
}

func (p *planner) offerStart() {
	p.offer(100, explore.Search, loaderCall, say("Modules loaded by name leave no import to follow, so look for a loader first."))
	if len(p.Loaders) == 0 && len(p.wired) == 0 {
		p.offer(3, explore.Search, loaderLibrary, say("No file calls import_module; one may still use importlib another way."))
	}
	if len(p.Tree.Folders()) == 1 {
		p.offer(50, explore.List, "", say("No path is known yet; see what the root holds."))
	}
	for _, folder := range p.Tree.Folders() {
		if folder != "" && source.Folder(folder) == "" {
			p.offer(40, explore.Open, folder+"/__main__.py", say("Start where %s starts, and follow the calls from there.", folder))
		}
	}
	for _, loader := range p.Loaders {
		p.offer(8, explore.Open, loader, say("%s mentions import_module: see what it loads, and from where.", path.Base(loader)))
	}
}

func (p *planner) offerNeeds() {
	for _, need := range p.trace.Needs {
		from, name := path.Base(need.From), path.Base(need.File)
		switch need.Reason {
		case trace.Configures:
			p.offer(20, explore.Open, need.File, say("%s reads %s, which should name the modules to load.", from, name))
		case trace.Leads:
			p.offer(9, explore.Open, need.File, say("%s calls %s in %s on the way to the wiring.", from, need.Name, name))
		case trace.Carries:
			p.offer(10, explore.Open, need.File, say("%s hands the loaded modules to %s: see how it calls them.", from, name))
		case trace.Handed:
			p.offer(7, explore.Open, need.File, say("%s is loaded and can reach other modules: see which it uses.", name))
		case trace.Interface:
			p.offer(4, explore.Open, need.File, say("Loaded modules are used as %s: see which methods %s defines itself.", need.Name, name))
		case trace.Used:
		}
	}
}

func (p *planner) offerSearches() {
	read := 0
	for _, file := range p.files {
		if p.hasRead(file) {
			read++
		}
	}
	for _, module := range p.files {
		text := p.query(module, p.files)
		if !codebase.IsComponent(module) || p.wired[module] || text == "" {
			continue
		}
		u := p.usage(p.view, module)
		worth := float64(u.importers) * (1 + u.callShare()) * 1.5
		p.offer(min(worth, 6), explore.Search, text, say("%d files import %s: one search shows who else does.", u.importers, path.Base(module)))
	}
}

func (p *planner) offerFiles() {
	for _, file := range p.files {
		name := path.Base(file)
		switch {
		case p.wired[file]:
			p.offer(3.2, explore.Open, file, say("%s is loaded by name: see what it imports and calls.", name))
		case codebase.IsComponent(file):
			p.offer(2, explore.Open, file, say("%s is still unread: see what it imports and calls.", name))
		case source.IsConfig(file) && len(p.wired) == 0:
			p.offer(8, explore.Open, file, say("%s may name the modules to load.", name))
		case source.IsConfig(file):
			p.offer(1, explore.Open, file, say("%s may name more modules to load.", name))
		case source.IsTest(file) || strings.HasSuffix(file, ".md"):
			p.offer(0.9, explore.Open, file, say("%s may state rules that the code must keep.", name))
		}
	}
}

func (p *planner) offerFolders() {
	for _, folder := range p.Tree.Folders() {
		worth := 1.5
		if len(p.wired) == 0 && source.Folder(folder) == "" {
			worth = 5
		}
		if folder == "" {
			worth = 0.1
		}
		p.offer(worth, explore.List, folder, say("%s/ may hold files that nothing has named yet.", folder))
	}
}
