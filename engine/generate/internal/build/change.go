package build

import (
	"fmt"
	"slices"
	"strings"

	"tocs/engine/codebase"
	"tocs/engine/generate/internal/plan"
	"tocs/engine/generate/internal/snippet"
)

// Changed is a plan after a change.
type Changed struct {
	Plan *plan.Plan
	codebase.Change
	// Report is the path of a text file that the change adds, if it adds one.
	Report, ReportText string
}

// changer makes one change to a finished plan.
type changer struct {
	*builder
	// old is the truth before the change.
	old *codebase.Truth
	Changed
}

// Change draws the plan of an origin again, and changes it. Of the ways to make
// a change it takes the first, in random order, that breaks the fewest rules:
// as a rule one for a breach, and otherwise none.
func Change(origin codebase.Origin, old *codebase.Truth, kind codebase.ChangeKind) (Changed, error) {
	var best Changed
	for way := 0; ; way++ {
		b, err := draw(origin)
		if err != nil {
			return best, err
		}
		b.dice = newDice(origin, string(kind))
		c := &changer{builder: b, old: old, Changed: Changed{Plan: b.plan, Change: codebase.Change{Kind: kind}}}
		ways, allowed := c.ways()
		if len(ways) == 0 {
			return best, fmt.Errorf("change %.40q is unknown, or does not fit this codebase", kind)
		}
		shuffled(b.dice, ways)[way]()
		broken := c.dropBrokenRules()
		if best.Plan == nil || len(c.Plan.Rules) > len(best.Plan.Rules) {
			best = c.Changed
		}
		if broken == allowed || way == len(ways)-1 {
			return best, nil
		}
	}
}

// ways returns the ways to make the change, and how many rules it is meant to break.
func (c *changer) ways() (ways []func(), breaks int) {
	switch c.Kind {
	case codebase.InterfaceBreak:
		return c.interfaceBreaks(), 0
	case codebase.DependencyShift, codebase.ShamFile, codebase.ShamMessage:
		return c.shifts(), 0
	case codebase.ModuleRestructure:
		return c.moves(), 0
	case codebase.BoundaryBreach:
		return c.breaches(), 1
	}
	return nil, 0
}

// dropBrokenRules takes out the rules that no longer hold, and returns how many.
// Their statements stay, and a test of one is marked as expected to fail.
func (c *changer) dropBrokenRules() int {
	g, before := c.survey(), len(c.plan.Rules)
	for _, link := range c.plan.Links {
		if from, to := g.node(link.From), g.node(link.To); link.Type == codebase.Imports {
			from.Imports, to.importers = append(from.Imports, link.To), append(to.importers, from)
		}
	}
	c.plan.Rules = slices.DeleteFunc(c.plan.Rules, func(rule *plan.Rule) bool {
		broken := !g.keeps(rule)
		if broken && rule.Evidence[0].File.Kind == plan.Test {
			rule.Wording.Surround(snippet.Named("change/waiver").Lines, nil)
		}
		return broken
	})
	return before - len(c.plan.Rules)
}

func (g graph) node(file *plan.File) *node {
	return g[slices.IndexFunc(g, func(n *node) bool { return n.File == file })]
}

// keeps reports whether a rule that held still does. Only the rules about imports can cease to.
func (g graph) keeps(rule *plan.Rule) bool {
	switch rule.Type {
	case codebase.ForbiddenEdge:
		return !g.reaches(rule.Src, rule.Dst)
	case codebase.InterfaceOnly:
		return len(g.node(rule.Dst.File).importers) == 1
	}
	switch n := g.node(rule.Src.File); rule.Pattern {
	case "leaf_module":
		return len(n.Imports) == 0
	case "break_import_cycle":
		return !slices.ContainsFunc(n.importers, func(user *node) bool { return slices.Contains(n.Imports, user.File) })
	case "isolate_io":
		return n.confines(snippet.TouchesFiles)
	case "hide_external_format":
		return n.confines(snippet.KnowsFormat)
	case "keep_old_callers":
		return len(n.importers) == 0
	}
	return true
}

// tell sets the message, around the evidence of a failing check.
func (c *changer) tell(evidence string) {
	c.Message = text("message/frame", "evidence", evidence)
}

// text returns the lines of a snippet, filled in.
func text(name string, values ...string) string {
	var lines []string
	for _, line := range snippet.Named(name).Lines {
		lines = append(lines, strings.Repeat(" ", line.Indent)+line.Source)
	}
	return fill(strings.Join(lines, "\n"), values...)
}

// fill replaces each ${name}. Values come as pairs of name and text.
func fill(template string, values ...string) string {
	for pair := range slices.Chunk(values, 2) {
		template = strings.ReplaceAll(template, "${"+pair[0]+"}", pair[1])
	}
	return template
}

// unusedName returns the first neutral name that no file has.
func (c *changer) unusedName(prefix string) string {
	for n := 0; ; n++ {
		name := prefix + letters(n)
		if !slices.ContainsFunc(c.plan.Files, func(file *plan.File) bool { return file.Name == name }) {
			return name
		}
	}
}
