package trace

import (
	"slices"
	"strings"

	"tocs/engine/agent/reader/internal/source"
	"tocs/engine/internal/python"
)

// maxAncestors bounds the classes that one look-up goes through.
const maxAncestors = 32

func (m *machine) class(f *frame, n *python.Node) *class {
	c := &class{name: n.Text, module: f.module, members: scope{outer: f.scope}}
	c.bases = m.arguments(f, n.Header().Kids).positional
	c.ancestors = []*class{c}
	for _, base := range c.bases {
		if base, ok := base.(*class); ok {
			// A class that two bases share comes after both.
			c.ancestors = slices.DeleteFunc(c.ancestors, func(a *class) bool { return slices.Contains(base.ancestors, a) })
			c.ancestors = append(c.ancestors, base.ancestors...)
		}
	}
	c.ancestors = c.ancestors[:min(len(c.ancestors), maxAncestors)]
	m.block(&frame{module: f.module, function: f.function, scope: &c.members, class: c}, n.Body())
	if c.inherits("Enum") {
		c.makeEntries()
	}
	if hook, ok := findIn(c.ancestors[1:], "__init_subclass__").(*function); ok {
		m.call(f, hook, positional(c))
	}
	return c
}

func (c *class) makeEntries() {
	for i, v := range c.members.values {
		if _, isMethod := v.(*function); !isMethod && v != nil {
			entry := &instance{class: c, member: true}
			entry.fields.set("name", c.members.names[i])
			entry.fields.set("value", v)
			c.members.values[i] = entry
		}
	}
}

// find returns a member of the class or of an ancestor in view, or nil.
func (c *class) find(name string) value { return findIn(c.ancestors, name) }

func findIn(classes []*class, name string) value {
	for _, c := range classes {
		if v := c.members.get(name); v != nil {
			return v
		}
	}
	return nil
}

// inherits reports whether a base from outside the codebase has a name that ends so.
func (c *class) inherits(suffix string) bool {
	return c.base(func(base value) bool {
		name, ok := base.(external)
		return ok && strings.HasSuffix(string(name), suffix)
	}) != nil
}

// unseenBase returns a base from a module that is not in view, or nil.
func (c *class) unseenBase() *unknown {
	base, _ := c.base(func(base value) bool {
		u, ok := base.(*unknown)
		return ok && u.file != ""
	}).(*unknown)
	return base
}

func (c *class) base(wanted func(value) bool) value {
	for _, ancestor := range c.ancestors {
		if i := slices.IndexFunc(ancestor.bases, wanted); i >= 0 {
			return ancestor.bases[i]
		}
	}
	return nil
}

func (m *machine) construct(f *frame, c *class, args arguments) value {
	if c.inherits("Enum") {
		entries := m.items(c).items
		if i, _ := find(entries, args.at(0, "")); i >= 0 {
			return entries[i]
		}
		return anyOf(entries)
	}
	self := &instance{object: object{born: m.doubt}, class: c}
	c.latest = self
	if initialize := c.find("__init__"); initialize != nil {
		m.call(f, &bound{initialize, positional(self)}, args)
		return self
	}
	m.fillFields(f, self, args)
	m.callMethod(&frame{module: c.module}, self, "__post_init__")
	return self
}

// fillFields does the work of a dataclass's constructor.
func (m *machine) fillFields(f *frame, self *instance, args arguments) {
	for _, c := range slices.Backward(self.class.ancestors) {
		for _, field := range c.fields {
			name := field.Kids[2].Text
			if self.fields.get(name) != nil || field.Kids[1].Is(python.Subscript) && field.Kids[1].Kids[0].Text == "ClassVar" {
				continue
			}
			v := args.at(len(self.fields.names), name)
			if v == nil {
				v = self.class.find(name)
				if factory, ok := v.(defaultFactory); ok {
					v = m.call(f, factory.callee, arguments{})
				}
			}
			inClass := &frame{module: c.module, scope: &c.members}
			if v == nil {
				v = m.missingArgument(inClass, field.Kids[1])
			}
			self.fields.set(name, m.annotated(inClass, v, field.Kids[1]))
		}
	}
}

// defaultFactory is a dataclass field whose default is made anew for each instance.
type defaultFactory struct{ callee value }

// attribute returns owner.name, which is never nil.
func (m *machine) attribute(f *frame, owner value, name string) value {
	var v value
	switch o := owner.(type) {
	case *module:
		v = m.moduleAttribute(o, name)
	case *instance:
		v = m.instanceAttribute(f, o, name)
	case *class:
		v = m.classAttribute(f, o, name)
	case *unknown:
		v = m.unknownAttribute(f, o, name)
	case parent:
		after := o.class.ancestors[1:]
		v = m.member(f, findIn(after, name), o.self, o.class)
		if v == nil {
			v = m.inherited(f, o.class, o.self, name)
		}
	case *function:
		if v = o.fields.get(name); name == "__name__" {
			v = o.node.Text
		}
	case *choice:
		v = m.across(o, func(option value) value { return m.attribute(f, option, name) })
	case external:
		v = external(string(o) + "." + name)
	case *dict:
		// Unseen code may have turned a table of the configuration into an object.
		if v = (builtinMethod{o, name}); slices.Contains(o.keys, value(name)) && o.guessed {
			v = m.get(f, o, name)
		}
	case location:
		if v = (builtinMethod{o, name}); name == "parent" {
			v = location(source.Folder(string(o)))
		} else if name == "parents" {
			folder := source.Folder(string(o))
			v = m.tuple(location(folder), location(source.Folder(folder)))
		}
	case *list, string, scalar, sketch:
		v = builtinMethod{o, name}
	}
	if v == nil {
		return m.unknown()
	}
	return v
}

func (m *machine) instanceAttribute(f *frame, self *instance, name string) value {
	if name == "__class__" {
		return self.class
	}
	if v := self.fields.get(name); v != nil {
		return v
	}
	if v := m.member(f, self.class.find(name), self, self.class); v != nil {
		return v
	}
	if v := m.callMethod(f, self, "__getattr__", name); v != nil {
		return v
	}
	return m.inherited(f, self.class, self, name)
}

func (m *machine) classAttribute(f *frame, c *class, name string) value {
	switch name {
	case "__name__", "__qualname__":
		return c.name
	case "__module__":
		return c.module.special("__name__")
	}
	v := c.find(name)
	if fn, ok := v.(*function); ok && fn.binding == "classmethod" {
		return m.member(f, fn, nil, c)
	}
	return v
}

// member binds what a class holds to one of its instances.
func (m *machine) member(f *frame, v, self value, c *class) value {
	if wrapper, ok := v.(*unknown); ok && len(wrapper.wraps) > 0 { // a method under an unseen decorator
		return &bound{wrapper, positional(self)}
	}
	fn, ok := v.(*function)
	switch {
	case !ok || fn.binding == "staticmethod":
		return v
	case fn.binding == "classmethod":
		return &bound{fn, positional(c)}
	case fn.binding == "property":
		return m.call(f, fn, positional(self))
	}
	return &bound{fn, positional(self)}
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
	wanted, isClass := kind.(*class)
	if self, ok := v.(*instance); ok && isClass && !wanted.inherits("Protocol") {
		return slices.Contains(self.class.ancestors, wanted)
	}
	if name, isBuiltin := kind.(external); typeName(v) != "" && (isClass || isBuiltin && isBuiltinType(name)) {
		return typeName(v) == name
	}
	return scalar{}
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
