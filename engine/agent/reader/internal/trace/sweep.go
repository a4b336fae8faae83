package trace

import (
	"slices"
	"strings"

	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/internal/python"
)

// sweep follows the functions that the entry point did not lead to, outermost
// first. Once the wiring is settled, only their calls count.
func (m *machine) sweep(settled bool) {
	m.fragment = true
	called := map[string]bool{}
	for _, file := range m.Files {
		if file.Module == nil {
			continue
		}
		m.restart(settled || source.IsTest(file.Path))
		m.load(file.Path)
		for _, name := range file.Calls {
			if !source.IsTest(file.Path) {
				called[name[strings.LastIndexByte(name, '.')+1:]] = true
			}
		}
	}
	var outermost, inner []*function
	for _, fn := range m.defined {
		switch name := fn.node.Text; {
		case fn.ran || strings.HasPrefix(name, "_") || !makesCalls(fn):
		case called[name] && name != "main":
			inner = append(inner, fn)
		default:
			outermost = append(outermost, fn)
		}
	}
	if !m.entered && m.matchSections(outermost) {
		settled = true
	}
	for _, fn := range outermost {
		m.visit(fn, settled)
	}
	for _, fn := range inner {
		m.visit(fn, settled || len(m.wired) > 0)
	}
}

// restart gives the next fragment its own share of the work.
func (m *machine) restart(callsOnly bool) {
	m.callsOnly, m.doubt, m.secondWinds = callsOnly, 0, maxSecondWinds
	m.limit = min(m.steps+fragmentSteps, maxSteps)
}

// secondWind lets a fragment go on after one of its calls has used up its share.
func (m *machine) secondWind() {
	if len(m.calls) == 1 && m.steps > m.limit && m.secondWinds > 0 {
		m.secondWinds--
		m.limit = min(m.steps+fragmentSteps/10, maxSteps)
	}
}

func makesCalls(fn *function) (found bool) {
	fn.node.Body().Walk(func(n *python.Node) bool {
		found = found || n.Is(python.Call)
		return !found
	})
	return found
}

// visit calls a function from its own module, with nothing known of its arguments.
func (m *machine) visit(fn *function, settled bool) {
	if fn.ran {
		return
	}
	f, file := &frame{module: fn.module}, fn.module.path
	m.restart(settled || source.IsTest(file) || len(m.Loaders) == 0 || m.Dispatchers[file])
	if fn.class == nil {
		m.call(f, fn, arguments{})
		return
	}
	self := fn.class.latest
	if self == nil {
		self, _ = m.construct(f, fn.class, arguments{}).(*instance)
	}
	if self != nil && !isStub(fn) {
		m.callMethod(f, self, "setUp")
		m.call(f, m.member(f, fn, self, fn.class), arguments{})
	}
}

// matchSections stands in for an entry point that is not in view. It gives each
// function the first loose section of the configuration from which that function
// loads modules, and reports whether there was any.
func (m *machine) matchSections(functions []*function) (matched bool) {
	for _, fn := range functions {
		file := fn.module.path
		if fn.class != nil || len(fn.node.Params()) == 0 || m.Dispatchers[file] || source.IsTest(file) || m.wired[file] {
			continue
		}
		if i := slices.IndexFunc(m.Loose, func(section *source.Setting) bool { return m.fits(fn, section) }); i >= 0 {
			m.restart(false)
			m.call(&frame{module: fn.module}, fn, positional(m.setting(m.Loose[i], false)))
			matched = true
		}
	}
	return matched
}

// fits tries a function on a section, in a machine of its own.
func (m *machine) fits(fn *function, section *source.Setting) bool {
	if m.steps > maxSteps {
		return false
	}
	trial := newMachine(m.Program)
	trial.Loose, trial.scouting, trial.limit = nil, true, fragmentSteps
	mod := trial.load(fn.module.path)
	trial.call(&frame{module: mod}, mod.globals.get(fn.node.Text), positional(trial.setting(section, false)))
	m.steps += trial.steps
	for module := range trial.wired {
		if m.wired[module] {
			return false
		}
	}
	return len(trial.wired) > 0
}
