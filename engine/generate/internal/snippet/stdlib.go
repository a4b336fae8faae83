package snippet

import "strings"

// Imports is a set of standard-library imports. A template writes none: using
// one of the names below is enough, so no import is missing or unused.
type Imports uint64

// standard lists the importable names in the order of their statements.
var standard = [...]struct{ module, name string }{
	{"argparse", ""}, {"ast", ""}, {"bisect", ""}, {"csv", ""}, {"hashlib", ""},
	{"importlib", ""}, {"io", ""}, {"json", ""}, {"logging", ""}, {"math", ""},
	{"re", ""}, {"runpy", ""}, {"sqlite3", ""}, {"statistics", ""}, {"sys", ""},
	{"textwrap", ""}, {"time", ""}, {"unicodedata", ""}, {"unittest", ""},
	{"warnings", ""}, {"zlib", ""},
	{"abc", "ABC"}, {"abc", "abstractmethod"},
	{"collections", "Counter"}, {"collections", "OrderedDict"},
	{"collections", "defaultdict"}, {"collections", "deque"},
	{"collections.abc", "Callable"},
	{"contextlib", "redirect_stdout"},
	{"dataclasses", "dataclass"},
	{"datetime", "date"}, {"datetime", "timedelta"},
	{"decimal", "ROUND_HALF_UP"}, {"decimal", "Decimal"},
	{"functools", "lru_cache"},
	{"importlib", "import_module"},
	{"pathlib", "Path"},
	{"types", "SimpleNamespace"},
	{"typing", "Any"}, {"typing", "Protocol"},
}

// Statements returns the import statements, sorted and merged.
func (set Imports) Statements() []string {
	var statements []string
	from := ""
	for bit := range standard {
		switch entry := &standard[bit]; {
		case set&(1<<bit) == 0:
		case entry.name == "":
			statements = append(statements, "import "+entry.module)
		case entry.module == from:
			statements[len(statements)-1] += ", " + entry.name
		default:
			from = entry.module
			statements = append(statements, "from "+from+" import "+entry.name)
		}
	}
	return statements
}

// Traits is a set of things that code does, which decide the rules that it keeps.
type Traits uint8

// The traits.
const (
	Raises Traits = 1 << iota
	TouchesFiles
	TouchesConsole
	ReadsClock
	KnowsFormat
)

var signs = [...]struct {
	text  string
	trait Traits
}{
	{"raise", Raises},
	{"read_text(", TouchesFiles}, {"open(", TouchesFiles}, {"sqlite3.", TouchesFiles},
	{"print(", TouchesConsole}, {"logging.", TouchesConsole}, {"warnings.", TouchesConsole},
	{"argparse.", TouchesConsole},
	{"time.", ReadsClock},
	{"json.", KnowsFormat}, {"csv.", KnowsFormat},
}

// analyse finds what one line of Python imports and does.
func analyse(code string) (needs Imports, traits Traits) {
	for bit := range standard {
		entry := &standard[bit]
		if entry.name == "" && uses(code, entry.module, ".") || entry.name != "" && uses(code, entry.name, "") {
			needs |= 1 << bit
		}
	}
	for _, sign := range signs {
		if strings.Contains(code, sign.text) {
			traits |= sign.trait
		}
	}
	return needs, traits
}

// uses reports whether name stands in code as a whole name, followed by suffix.
func uses(code, name, suffix string) bool {
	for from := 0; ; {
		at := strings.Index(code[from:], name)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(name)
		opens := start == 0 || !isNamePart(code[start-1]) && code[start-1] != '.' && code[start-1] != '"'
		if opens && (end == len(code) || !isNamePart(code[end])) && strings.HasPrefix(code[end:], suffix) {
			return true
		}
		from = end
	}
}

func isNamePart(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
