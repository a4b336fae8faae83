package trace

import "slices"

// callCollection models the functions that make or measure containers.
func (m *machine) callCollection(f *frame, name string, args arguments) value {
	first := args.at(0, "")
	switch name {
	case "list", "tuple", "set", "frozenset", "collections.deque", "queue.Queue", "queue.SimpleQueue", "reversed":
		l := m.list(nil, false)
		l.tuple, l.set = name == "tuple", name == "set" || name == "frozenset"
		if m.extend(l, first); name == "reversed" {
			slices.Reverse(l.items)
		}
		if isBlind(first) {
			return &choice{options: []value{l}, blind: true}
		}
		return l
	case "dict", "collections.OrderedDict":
		d := m.otherNamed(args.named, &scope{})
		m.update(d, first)
		return d
	case "collections.defaultdict":
		d := m.dict()
		d.factory = first
		return d
	case "types.SimpleNamespace":
		return m.copyOf(m.unknown(), args.named)
	case "sorted":
		return m.sorted(f, first, args)
	case "len":
		if l := m.items(first); !l.open {
			return len(l.items)
		}
		return scalar{}
	case "range":
		return m.numbers(args)
	case "enumerate":
		items := m.items(first)
		start, _ := args.at(1, "start").(int)
		return m.zip(m.numbers(positional(start, start+len(items.items))), items)
	case "zip":
		return m.zip(args.positional...)
	case "itertools.chain":
		return m.items(&choice{options: args.positional})
	case "next":
		return m.item(f, m.items(first), 0)
	case "any", "all":
		return quantify(m.items(first), name == "any")
	}
	return nil
}

// numbers gives a range. A long or unknown one gives a single unknown number.
func (m *machine) numbers(args arguments) *list {
	bounds := append([]value{0}, args.positional...)
	bounds = bounds[max(len(bounds)-2, 0):]
	from, knownFrom := bounds[0].(int)
	to, knownTo := bounds[len(bounds)-1].(int)
	if !knownFrom || !knownTo || len(args.positional) > 2 || to-from > maxItems {
		return m.list([]value{scalar{}}, true)
	}
	numbers := m.list(nil, false)
	for i := from; i < to; i++ {
		numbers.items = append(numbers.items, i)
	}
	m.steps += len(numbers.items)
	return numbers
}

func (m *machine) zip(sequences ...value) *list {
	rows := m.list(nil, false)
	for column, sequence := range sequences {
		l := m.items(sequence)
		m.steps += len(l.items)
		if column == 0 {
			for range l.items {
				rows.items = append(rows.items, m.tuple())
			}
		}
		rows.items, rows.open = rows.items[:min(len(rows.items), len(l.items))], rows.open || l.open
		for i, row := range rows.items {
			m.add(row.(*list), l.items[i])
		}
	}
	return rows
}

// quantify gives any(l) if decisive is true, and all(l) if it is false.
func quantify(l *list, decisive bool) value {
	sure := !l.open
	for _, item := range l.items {
		holds, known := truth(item)
		if known && holds == decisive && !l.open {
			return decisive
		}
		sure = sure && known
	}
	if !sure {
		return scalar{}
	}
	return !decisive
}
