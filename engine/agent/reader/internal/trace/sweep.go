package trace

import (
	"slices"
	"strings"

	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/internal/python"
)

// sweep follows the functions that the entry point did not lead to, outermost
// first. If the wiring is settled, only their calls count.
func (m *machine) sweep(settled bool) {
	m.steps, m.fragment = min(m.steps, maxSteps/2), true
	called := map[string]bool{}
	for _, file := range m.Files {
		if file.Module == nil {
			continue
		}
		m.callsOnly = settled || source.IsTest(file.Path)
		m.load(file.Path)
		for _, name := range file.Calls {
			if !source.IsTest(file.Path) {
				called[name[strings.LastIndexByte(name, '.')+1:]] = true
			}
		}
	}
	functions := slices.Clone(m.defined)
	for _, outermost := range []bool{true, false} {
		for _, fn := range functions {
			if name := fn.node.Text; !fn.ran && !strings.HasPrefix(name, "_") && makesCalls(fn) && (!called[name] || name == "main" || !outermost) {
				m.callsOnly = settled || source.IsTest(fn.module.path) || !outermost && len(m.wired) > 0
				m.visit(fn)
			}
		}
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
func (m *machine) visit(fn *function) {
	f := &frame{module: fn.module}
	if m.doubt = 0; fn.class == nil {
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
