package trace

import (
	"strings"

	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/codebase"
	"tocs/engine/internal/python"
)

// load returns the module of a file, following its top level the first time if it is in view.
func (m *machine) load(file string) *module {
	if loaded := m.modules[file]; loaded != nil {
		return loaded
	}
	mod := &module{path: file}
	if m.modules[file] = mod; codebase.IsComponent(file) {
		mod.component = file
	}
	name := dotted(strings.TrimSuffix(strings.TrimSuffix(file, ".py"), "/__init__"))
	if source.Stem(file) == "__main__" {
		name = "__main__"
	}
	mod.globals.names = append(make([]string, 0, 16), "__name__", "__package__", "__file__")
	mod.globals.values = append(make([]value, 0, 16), name, dotted(source.Folder(file)), location(file))
	if text := m.files[file]; text != nil && text.Module != nil {
		mod.seen = true
		doubt := m.doubt
		m.block(&frame{module: mod, scope: &mod.globals}, text.Module)
		m.doubt = doubt
	}
	return mod
}

func dotted(path string) string { return strings.ReplaceAll(path, "/", ".") }

func (m *machine) moduleAttribute(mod *module, name string) value {
	if v := mod.globals.get(name); v != nil {
		return v
	}
	if source.Stem(mod.path) == "__init__" {
		if inner := m.Tree.ModuleFile(source.Join(source.Folder(mod.path), name)); m.Tree.HasFile(inner) || source.Stem(inner) == "__init__" {
			return m.load(inner)
		}
	}
	if mod.seen {
		return nil
	}
	v := &unknown{file: mod.path, name: name}
	mod.globals.set(name, v)
	return v
}

func (m *machine) importNames(f *frame, n *python.Node) {
	for _, name := range n.Kids {
		local, outside := name.Text, name.Text
		if n.Is(python.FromStmt) {
			outside = n.Text + "." + name.Text
		}
		if name.Kids[0] != nil {
			local = name.Kids[0].Text
		}
		v := m.linked(f, local)
		if top, _, nested := strings.Cut(local, "."); nested && v != nil {
			local, v = top, m.load(m.Tree.ModuleFile(top))
		} else if nested {
			local, outside = top, top
		}
		if v == nil {
			v = external(outside)
		}
		f.scope.set(local, v)
	}
}

// linked returns what a name imported from the codebase stands for, or nil for any other import.
func (m *machine) linked(f *frame, local string) value {
	var v value
	for _, link := range m.Links[f.module.path] {
		if link.Local != local {
			continue
		}
		mod := m.load(link.Target)
		switch link.Symbol {
		case "":
			return mod
		case "*":
			v = mod
			for i, name := range mod.globals.names {
				if !strings.HasPrefix(name, "_") {
					f.scope.set(name, mod.globals.values[i])
				}
			}
		default:
			return m.attribute(f, mod, link.Symbol)
		}
	}
	return v
}

// importModule does the work of importlib.import_module.
func (m *machine) importModule(f *frame, args arguments) value {
	name := args.at(0, "name")
	if c, ok := name.(*choice); ok {
		return m.across(c, func(option value) value { return m.importModule(f, positional(option, args.at(1, "package"))) })
	}
	written := spell(name)
	if relative := strings.TrimLeft(written, "."); relative != written {
		base := spell(args.at(1, "package"))
		for range len(written) - len(relative) - 1 {
			base = base[:max(strings.LastIndexByte(base, '.'), 0)]
		}
		written = base + "." + relative
	}
	file := m.findModule(f, written)
	if file == "" {
		return nil
	}
	mod := m.load(file)
	if f.module.component != "" && mod.component != "" && !m.callsOnly {
		m.wired[file], m.loading[f.module.path] = true, true
		m.record(f.module.component, file, codebase.RegistryWires, Traced)
		m.need(file, Used, f, "")
	}
	return mod
}

// findModule returns the file of a dotted name whose start may be unknown, or "".
func (m *machine) findModule(f *frame, name string) string {
	if at := strings.LastIndex(name, hole); at >= 0 {
		return m.fileEndingIn(strings.ReplaceAll(strings.TrimLeft(name[at+1:], "."), ".", "/") + ".py")
	}
	module, inside := m.Tree.Locate(f.module.path, 0, name)
	if file := m.Tree.ModuleFile(module); inside && !m.Tree.Lacks(file) {
		return file
	}
	return ""
}

// fileEndingIn returns the only known file whose path ends so, or "".
func (m *machine) fileEndingIn(tail string) (found string) {
	for _, file := range m.Tree.Files() {
		if strings.HasSuffix("/"+file, "/"+tail) {
			if found != "" {
				return ""
			}
			found = file
		}
	}
	return found
}
