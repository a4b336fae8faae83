package snippet

// Sieve tells at a glance that most names are not in a small set. Writing a
// codebase looks each name up in several parts, and most of those lack it.
type Sieve uint64

// SieveOf returns the sieve of one name. Sieves are joined with |.
func SieveOf(name string) Sieve {
	if name == "" {
		return 1
	}
	return 1 << ((7*uint(len(name)) + uint(name[0]) + 3*uint(name[len(name)-1])) % 64)
}

// MayHold is false only if the name, given as its own sieve, is not in the set.
func (s Sieve) MayHold(name Sieve) bool { return s&name != 0 }
