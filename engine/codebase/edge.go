package codebase

import (
	"cmp"
	"strings"
)

// EdgeType says how one component depends on another.
type EdgeType string

// The four edge types. docs/benchmark.md defines each one.
const (
	Imports       EdgeType = "IMPORTS"
	CallsAPI      EdgeType = "CALLS_API"
	DataFlowsTo   EdgeType = "DATA_FLOWS_TO"
	RegistryWires EdgeType = "REGISTRY_WIRES"
)

// EdgeTypes returns the four edge types in the order in which reports list them.
func EdgeTypes() []EdgeType {
	return []EdgeType{Imports, CallsAPI, DataFlowsTo, RegistryWires}
}

// UnmarshalText reads a type in any case, with or without space around it.
func (t *EdgeType) UnmarshalText(text []byte) error {
	*t = EdgeType(strings.ToUpper(strings.TrimSpace(string(text))))
	return nil
}

// Edge is one typed dependency between two components, named by path.
type Edge struct {
	Source string   `json:"source"`
	Target string   `json:"target"`
	Type   EdgeType `json:"type"`
}

// Compare orders edges by source, target and type, for slices.SortFunc.
func (e Edge) Compare(other Edge) int {
	if e.Source != other.Source {
		return cmp.Compare(e.Source, other.Source)
	}
	return cmp.Or(cmp.Compare(e.Target, other.Target), cmp.Compare(e.Type, other.Type))
}

// Location is one line of one file. Lines count from 1.
type Location struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// Dependency is a true edge with the lines that make it true. A truth from the
// reference implementation has no such lines.
type Dependency struct {
	Edge
	Evidence []Location `json:"evidence,omitempty"`
}
