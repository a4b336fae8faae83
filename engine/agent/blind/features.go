package blind

import "hash/fnv"

// view is a listing reduced to numbers that features are hashed from.
type view struct {
	files []traits
	roles []uint64
	// neutral counts the files with neutral names.
	neutral uint64
}

type traits struct {
	kind, folder, siblings, position uint64
	// sort is the file's name, or one value for all the neutral names.
	sort    uint64
	neutral bool
}

func newView(l *listing) view {
	var v view
	for _, f := range l.files {
		t := traits{
			kind: hash(f.kind), folder: hash(f.folder.kind), neutral: f.neutral,
			siblings: uint64(f.folder.size), position: uint64(f.position),
		}
		if f.neutral {
			v.neutral++
		} else {
			t.sort = t.kind
		}
		v.files = append(v.files, t)
	}
	for _, role := range l.roles {
		v.roles = append(v.roles, hash(role))
	}
	return v
}

// features appends the weight slots of an ordered pair of files: their names,
// folders, sibling counts and positions, and which other roles the codebase has.
func (v view) features(slots []uint32, source, target int) []uint32 {
	s, t := &v.files[source], &v.files[target]
	family := uint64(0)
	add := func(a, b, c uint64) {
		slots = append(slots, uint32(mix(mix(mix(family, a), b), c)>>(64-slotBits)))
	}
	one := func(a, b, c uint64) {
		family++
		add(a, b, c)
	}
	one(0, 0, 0)
	one(s.kind, t.kind, 0)
	one(s.sort, t.sort, 0)
	one(s.sort, t.folder, 0)
	one(s.folder, t.sort, 0)
	one(s.folder, t.folder, 0)
	one(s.kind, 0, 0)
	one(t.kind, 0, 0)
	one(s.folder, t.folder, t.siblings)
	one(s.folder, t.folder, s.siblings)
	one(s.sort, t.sort, v.neutral/2)
	one(s.siblings, t.siblings, 0)
	if s.neutral && t.neutral {
		one(s.folder, t.folder, uint64(max(-3, min(3, target-source))+3))
		one(s.position, t.position, 0)
		return slots
	}
	family += 3
	for _, role := range v.roles {
		if t.neutral {
			add(s.sort, 0, role)
		} else {
			add(s.sort, t.sort, role)
		}
	}
	return slots
}

func hash(text string) uint64 {
	sum := fnv.New64a()
	sum.Write([]byte(text))
	return sum.Sum64()
}

func mix(a, b uint64) uint64 {
	x := (a*0x9E3779B97F4A7C15 + b + 1) * 0xBF58476D1CE4E5B9
	return (x ^ x>>29) * 0x94D049BB133111EB
}
