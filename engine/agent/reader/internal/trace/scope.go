package trace

import "slices"

// arguments are what a call passes.
type arguments struct {
	positional []value
	named      scope
}

func positional(values ...value) arguments { return arguments{positional: values} }

// at returns the argument at a position or of a name, or nil.
func (a arguments) at(position int, name string) value {
	if position < len(a.positional) {
		return a.positional[position]
	}
	return a.named.get(name)
}

func (a arguments) all() []value {
	if len(a.named.values) == 0 {
		return a.positional
	}
	return slices.Concat(a.positional, a.named.values)
}

// scope is a few named values. A nil value is unbound.
type scope struct {
	names  []string
	values []value
	outer  *scope
}

func (s *scope) get(name string) value {
	if i := slices.Index(s.names, name); i >= 0 {
		return s.values[i]
	}
	return nil
}

func (s *scope) set(name string, v value) {
	if i := slices.Index(s.names, name); i >= 0 {
		s.values[i] = v
		return
	}
	if s.names == nil {
		s.names, s.values = make([]string, 0, 2), make([]value, 0, 2)
	}
	s.names, s.values = append(s.names, name), append(s.values, v)
}
