package trace

import "slices"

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
		} else if _, fromOutside := first.(external); fromOutside {
			return false, true
		}
		return m.isInstance(f, first, second), true
	case "inspect.isclass":
		return isClass(first), true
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
	case "vars", "dir", "inspect.getmembers":
		return m.namespace(f, name, first, second), true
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
func (m *machine) namespace(f *frame, function string, of, predicate value) value {
	mod, ok := of.(*module)
	if !ok {
		return nil
	}
	if !mod.seen {
		m.attribute(f, mod, someClass)
	}
	names := m.dict()
	for i, name := range mod.globals.names {
		if v := mod.globals.values[i]; isWorker(v) && (predicate == nil || m.call(f, predicate, positional(v)) != false) {
			m.put(names, name, v)
		}
	}
	if function != "inspect.getmembers" {
		return names
	}
	return m.dictMethod(f, names, "items", arguments{})
}

// isInstance returns true, false or an unknown scalar.
func (m *machine) isInstance(f *frame, v, kind value) value {
	if kinds, ok := kind.(*list); ok {
		var result value = false
		for _, one := range kinds.items {
			if _, nested := one.(*list); nested {
				return scalar{}
			}
			if is := m.isInstance(f, v, one); is == true {
				return true
			} else if is != false {
				result = is
			}
		}
		return result
	}
	if u, ok := v.(*unknown); ok && u.file != "" {
		m.adopt(f, u, kind)
	}
	if kind == external("type") {
		return isClass(v)
	}
	wanted, inView := kind.(*class)
	if self, ok := v.(*instance); ok && inView && !wanted.inherits("Protocol") {
		return slices.Contains(self.class.ancestors, wanted)
	}
	if name, isBuiltin := kind.(external); typeName(v) != "" && (inView || isBuiltin && isBuiltinType(name)) {
		return typeName(v) == name
	}
	return scalar{}
}

// isClass returns true, false or an unknown scalar.
func isClass(v value) value {
	if isVague(v) {
		return scalar{}
	}
	_, is := v.(*class)
	return is
}

func typeName(v value) external {
	switch v := v.(type) {
	case string:
		return "str"
	case bool:
		return "bool"
	case int:
		return "int"
	case *dict:
		return "dict"
	case *list:
		if !v.tuple && !v.set {
			return "list"
		}
	}
	return ""
}

func isBuiltinType(name external) bool {
	return name == "str" || name == "bool" || name == "int" || name == "dict" || name == "list"
}
