package codebase

// Term is one entry of a closed list that Constraint.Pattern draws from. Agents
// are told both lists.
type Term struct {
	Name    string
	Meaning string
}

// Conventions returns the patterns of an INVARIANT constraint.
func Conventions() []Term {
	return []Term{
		{"stateless", "keeps no state between calls"},
		{"frozen_types", "defines classes, all of them frozen dataclasses"},
		{"no_io", "touches no file, socket or console"},
		{"deterministic", "uses no clock and no randomness"},
		{"never_raises", "has no raise statement"},
		{"leaf_module", "imports nothing from its own package"},
	}
}

// Purposes returns the patterns of a PURPOSE constraint.
func Purposes() []Term {
	return []Term{
		{"break_import_cycle", "holds what two modules share, so that they need not import each other"},
		{"isolate_io", "does the reading or writing, so that other modules need not"},
		{"keep_old_callers", "keeps an old entry point working"},
		{"cache_results", "saves computing the same answer twice"},
		{"hide_external_format", "keeps an outside data format from the other modules"},
		{"centralize_errors", "defines the errors that other modules raise and catch"},
	}
}
