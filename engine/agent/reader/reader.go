// Package reader is the keyless agent: a simulation of a careful programmer
// with a limited memory.
package reader

import (
	"context"
	"strings"

	"tocs/engine/agent"
	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/belief"
	"tocs/engine/codebase"
	"tocs/engine/explore"
)

// New returns a reader.
func New() agent.Agent { return reader{} }

type reader struct{}

func look(h agent.History) (*source.Tree, []*source.File) {
	tree := source.NewTree()
	var files []*source.File
	for _, e := range h.Events[Window(h):] {
		switch text := clip(e.Observation, h.Context); {
		case e.Action == nil || explore.Failed(text):
		case e.Action.Type == explore.List:
			tree.Listed(e.Action.Argument, strings.Split(text, "\n"))
		case e.Action.Type == explore.Open:
			tree.Saw(e.Action.Argument)
			files = append(files, source.Read(e.Action.Argument, text))
		}
	}
	if h.Memory != nil {
		for _, file := range h.Memory.Unexplored {
			tree.Suppose(file)
		}
	}
	return tree, files
}

func (reader) Act(_ context.Context, h agent.History) (agent.Move, error) {
	tree, _ := look(h)
	taken := map[string]bool{}
	for _, e := range h.Events {
		if e.Action != nil {
			taken[e.Action.Argument] = true
		}
	}
	for _, folder := range tree.Folders() {
		if !taken[folder] {
			return agent.Move{Action: explore.Action{Type: explore.List, Argument: folder}, Why: "See what this folder holds."}, nil
		}
	}
	for _, file := range tree.Files() {
		if !taken[file] && codebase.IsComponent(file) {
			return agent.Move{Action: explore.Action{Type: explore.Open, Argument: file}, Why: "Read its imports and calls."}, nil
		}
	}
	return agent.Move{Action: explore.Action{Type: explore.Done}, Why: "Nothing is left to read."}, nil
}

func (reader) Believe(_ context.Context, h agent.History) (agent.Answer, error) {
	tree, files := look(h)
	b := &belief.Belief{}
	if h.Memory != nil {
		b = h.Memory.Clone()
	}
	for _, f := range files {
		delete(b.Components, f.Path)
		for _, link := range tree.Links(f) {
			if codebase.IsComponent(f.Path) && codebase.IsComponent(link.Target) {
				b.Add(codebase.Edge{Source: f.Path, Target: link.Target, Type: codebase.Imports}, 0.95)
				if called := link.Called(f); len(called) > 0 && source.IsPublicFunction(called[0]) {
					b.Add(codebase.Edge{Source: f.Path, Target: link.Target, Type: codebase.CallsAPI}, 0.9)
				}
			}
		}
	}
	b.Unexplored = tree.Files()
	return agent.Answer{Belief: b}, nil
}
