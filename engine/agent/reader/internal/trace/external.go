package trace

import (
	"slices"
	"strings"

	"tocs/engine/agent/reader/internal/source"
)

// callExternal models the built-ins and library functions that wiring code
// uses. It returns nil where the result is unknown.
func (m *machine) callExternal(f *frame, name string, args arguments) value {
	first := args.at(0, "")
	switch name {
	case "importlib.import_module":
		return m.importModule(f, args)
	case "json.load", "json.loads", "tomllib.load", "tomllib.loads":
		return m.readConfig(f, first)
	case "configparser.ConfigParser":
		parser := m.dict()
		parser.parser = true
		return parser
	case "open", "pathlib.Path", "os.path.join", "os.path.abspath", "os.path.realpath", "os.fspath":
		if name == "open" {
			return joinPaths([]value{first})
		}
		return joinPaths(args.positional)
	case "os.path.dirname":
		return location(source.Folder(spell(first)))
	case "importlib.resources.files":
		return location(strings.ReplaceAll(spell(first), ".", "/"))
	case "pkgutil.get_data", "importlib.resources.read_text":
		return joinPath(strings.ReplaceAll(spell(first), ".", "/"), args.at(1, "resource"))
	case "str":
		return textValue(spell(first))
	case "int":
		if number, ok := first.(int); ok {
			return number
		}
		return scalar{}
	case "bool":
		return unary("not", unary("not", first))
	case "float", "round", "abs", "sum", "repr", "print", "format", "hash", "id":
		return scalar{}
	}
	if result, handled := m.callReflection(f, name, args); handled {
		return result
	}
	if result, handled := m.callFunctional(f, name, args); handled {
		return result
	}
	return m.callCollection(f, name, args)
}

func (m *machine) callReflection(f *frame, name string, args arguments) (result value, handled bool) {
	first, second := args.at(0, ""), args.at(1, "")
	switch name {
	case "getattr":
		return m.getattr(f, first, second, args.at(2, "")), true
	case "hasattr":
		return m.hasattr(f, first, second), true
	case "setattr", "object.__setattr__":
		if attribute, ok := second.(string); ok && len(args.positional) == 3 {
			m.setAttribute(first, attribute, args.positional[2])
		}
		return none{}, true
	case "isinstance":
		return m.isInstance(f, first, second), true
	case "issubclass":
		if c, ok := first.(*class); ok {
			first = &instance{class: c}
		}
		return m.isInstance(f, first, second), true
	case "callable":
		if first == (none{}) {
			return false, true
		}
		return scalar{}, true
	case "type":
		return m.attribute(f, first, "__class__"), true
	case "super":
		if f.function != nil && f.function.class != nil && len(f.scope.values) > 0 {
			return parent{self: join(none{}, f.scope.values[0]), class: f.function.class}, true
		}
	case "vars", "inspect.getmembers":
		return m.namespace(f, name, first), true
	case "typing.cast":
		return m.adoptAny(f, second, first), true
	}
	return nil, false
}

func (m *machine) getattr(f *frame, owner, name, fallback value) value {
	switch name := name.(type) {
	case string:
		if fallback != nil && m.hasattr(f, owner, name) == false {
			return fallback
		}
		return m.attribute(f, owner, name)
	case *choice:
		return m.across(name, func(option value) value { return m.getattr(f, owner, option, fallback) })
	}
	if u, ok := owner.(*unknown); ok && u.file != "" {
		return m.attribute(f, u, someMethod)
	}
	if mod, ok := owner.(*module); ok && !mod.seen {
		return m.attribute(f, mod, someMethod)
	}
	return nil
}

// hasattr returns true, false or an unknown scalar. An unseen worker that is
// already in use through one method is taken to lack the optional ones.
func (m *machine) hasattr(f *frame, owner, attribute value) value {
	name, known := attribute.(string)
	u, isUnknown := owner.(*unknown)
	switch {
	case known && isInView(owner):
		return !lacks(owner, name)
	case known && isUnknown && m.wired[u.file] && len(u.fields.names) > 0:
		return u.fields.get(name) != nil
	case isUnknown && m.wired[u.file]:
		m.need(u.file, Handed, f, name)
	}
	return scalar{}
}

// isInView reports whether all the attributes of v are known.
func isInView(v value) bool {
	switch v := v.(type) {
	case *module:
		return v.seen
	case *instance:
		return v.class.unseenBase() == nil && v.class.find("__getattr__") == nil
	case *function:
		return true
	}
	return false
}

// lacks reports whether a value in view has no attribute of a name.
func lacks(v value, name string) bool {
	switch v := v.(type) {
	case *module:
		return v.globals.get(name) == nil
	case *instance:
		return v.fields.get(name) == nil && v.class.find(name) == nil
	case *function:
		return v.fields.get(name) == nil && name != "__name__"
	}
	return false
}

// namespace lists a module's names. An unseen module is taken to hold one class.
func (m *machine) namespace(f *frame, function string, of value) value {
	mod, ok := of.(*module)
	if !ok {
		return nil
	}
	if !mod.seen {
		m.attribute(f, mod, someClass)
	}
	names := m.dict()
	for i, name := range mod.globals.names {
		if v := mod.globals.values[i]; isWorker(v) {
			m.put(names, name, v)
		}
	}
	if function == "vars" {
		return names
	}
	return m.dictMethod(f, names, "items", arguments{})
}

func (m *machine) callFunctional(f *frame, name string, args arguments) (result value, handled bool) {
	first, second := args.at(0, ""), args.at(1, "")
	switch name {
	case "functools.partial":
		if len(args.positional) > 0 {
			return &bound{first, arguments{positional: args.positional[1:], named: args.named}}, true
		}
	case "functools.wraps", "functools.lru_cache", "dataclasses.dataclass":
		return external("identity"), true
	case "identity", "functools.cache", "functools.update_wrapper", "staticmethod", "iter", "asyncio.run", "types.MappingProxyType":
		return first, true
	case "functools.reduce":
		result = args.at(2, "")
		m.each(second, func(item value) bool {
			if result != nil {
				item = m.call(f, first, positional(result, item))
			}
			result = item
			return true
		})
		return result, true
	case "map":
		mapped := m.list(nil, false)
		m.each(second, func(item value) bool { m.add(mapped, m.call(f, first, positional(item))); return true })
		return mapped, true
	case "filter":
		return m.list(slices.Clone(m.items(second).items), true), true
	case "operator.itemgetter", "operator.attrgetter":
		return &bound{external(name + ".apply"), positional(join(none{}, first))}, true
	case "operator.itemgetter.apply":
		return m.item(f, second, first), true
	case "operator.attrgetter.apply":
		return m.getattr(f, second, first, nil), true
	case "dataclasses.field":
		if factory := args.named.get("default_factory"); factory != nil {
			return defaultFactory{factory}, true
		}
		return args.named.get("default"), true
	case "dataclasses.replace", "copy.copy", "copy.deepcopy":
		return m.copyOf(first, args.named), true
	}
	return nil, false
}

// copyOf makes a new object like the original, with some fields changed.
func (m *machine) copyOf(original value, changes scope) value {
	var duplicate value
	var fields *scope
	switch o := original.(type) {
	case *instance:
		self := &instance{object: object{born: m.doubt}, class: o.class}
		self.fields = scope{names: slices.Clone(o.fields.names), values: slices.Clone(o.fields.values)}
		duplicate, fields = self, &self.fields
	case *unknown:
		u := m.unknown()
		u.class, u.home = o.class, o.home
		duplicate, fields = u, &u.fields
	case *choice:
		return m.copyOf(o.options[0], changes)
	case *list, *dict:
		return m.operate("|", o, none{})
	default:
		return nil
	}
	for i, name := range changes.names {
		fields.set(name, changes.values[i])
	}
	return duplicate
}
