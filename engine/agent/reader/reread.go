package reader

import (
	"path"
	"slices"

	"tocs/engine/agent"
	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/codebase"
	"tocs/engine/explore"
)

// offerConfigAgain proposes to open the configuration a second time, if it has
// left the context before the code that it drives could be followed.
func (p *planner) offerConfigAgain() {
	if len(p.mentions) > 0 || p.worth >= worthFellow {
		return
	}
	var configs []string
	for action, times := range p.taken {
		if action.Type == explore.Open && times == 1 && source.IsConfig(action.Argument) && p.exists(action.Argument) {
			configs = append(configs, action.Argument)
		}
	}
	if i := slices.IndexFunc(p.Files, p.awaitsConfig); len(configs) > 0 && i >= 0 {
		config := slices.Min(configs)
		p.worth, p.best = worthFellow, agent.Move{
			Action: explore.Action{Type: explore.Open, Argument: config},
			Why:    path.Base(config) + " has left my context, and " + path.Base(p.Files[i].Path) + " cannot be followed without it.",
		}
	}
}

// awaitsConfig reports whether a file is in use and has modules loaded, yet reaches none that is known.
func (p *planner) awaitsConfig(file *source.File) bool {
	usesLoader := slices.ContainsFunc(p.Links[file.Path], func(link source.Link) bool {
		loader := p.inView[link.Target]
		return loader != nil && loader.Loads
	})
	if !file.Loads && !usesLoader || p.wired[file.Path] {
		return false
	}
	inUse := false
	for edge := range p.edges {
		// It may call them itself, or through a wrapper.
		if p.wired[edge.Target] && (edge.Source == file.Path || edge.Type == codebase.CallsAPI && p.has(file.Path, edge.Source, codebase.CallsAPI)) {
			return false
		}
		inUse = inUse || edge.Target == file.Path && edge.Type == codebase.CallsAPI
	}
	return inUse
}
