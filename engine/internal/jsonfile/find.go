// Package jsonfile reads JSON that a program wrote and a person saved: with text
// around it, one value to a line, keys in another case or numbers in quotes.
//
// It repairs no syntax. A damaged file is reported with its line, since a truth
// or a record that was half read would give a wrong score. Package reply is the
// one that mends what models write.
package jsonfile

import (
	"fmt"
	"strings"
)

// maxDepth is how deeply a value may nest.
const maxDepth = 200

// Value is one JSON object or array within a text.
type Value struct {
	file       string
	start, end int
}

// Text returns the value as written.
func (v Value) Text() string { return v.file[v.start:v.end] }

// IsArray tells an array from an object.
func (v Value) IsArray() bool { return v.file[v.start] == '[' }

// Find returns the outermost objects and arrays of a text, in order. It checks
// only that brackets close. If the last one does not, it is returned all the
// same, with an error.
func Find(text string) ([]Value, error) {
	var values []Value
	for at := 0; at < len(text); at++ {
		if !opensValue(text, at) {
			continue
		}
		end, err := skipValue(text, at)
		values = append(values, Value{text, at, end})
		if err != nil {
			return values, err
		}
		at = end - 1
	}
	return values, nil
}

// opensValue tells the start of data from a bracket in prose, as in "[INFO]" or "{name}".
func opensValue(text string, at int) bool {
	if text[at] != '{' && text[at] != '[' {
		return false
	}
	next := skipSpace(text, at+1)
	if next == len(text) {
		return false
	}
	if text[at] == '{' {
		return text[next] == '"' || text[next] == '}'
	}
	return text[next] == '{' || text[next] == ']'
}

// Members returns the members of an object by lower-case key, each as written.
// For an array it returns those of the first element.
func (v Value) Members() map[string]string {
	members := map[string]string{}
	text, at := v.file[:v.end], v.start
	if v.IsArray() {
		at = skipSpace(text, at+1)
	}
	for at < len(text) && (text[at] == '{' || text[at] == ',') {
		keyStart := skipSpace(text, at+1)
		if keyStart == len(text) || text[keyStart] != '"' {
			break
		}
		keyEnd := skipString(text, keyStart)
		start := skipSpace(text, min(skipSpace(text, keyEnd)+1, len(text)))
		end, _ := skipValue(text, start)
		members[strings.ToLower(strings.Trim(text[keyStart:keyEnd], `"`))] = strings.TrimSpace(text[start:end])
		at = skipSpace(text, end)
	}
	return members
}

// skipValue returns the end of the value of any kind that starts at start.
func skipValue(text string, start int) (int, error) {
	depth := 0
	for at := start; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = skipString(text, at) - 1
		case '{', '[':
			if depth++; depth > maxDepth {
				return len(text), errorAt(text, at, fmt.Sprintf("the JSON nests deeper than the limit of %d levels", maxDepth))
			}
		case '}', ']':
			if depth == 0 {
				return at, nil
			}
			if depth--; depth == 0 {
				return at + 1, nil
			}
		case ',':
			if depth == 0 {
				return at, nil
			}
		}
	}
	return len(text), errorAt(text, len(strings.TrimRight(text, " \t\n")), "the JSON stops before its last bracket; the file may be cut short")
}

func skipString(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		if text[at] == '\\' {
			at++
		} else if text[at] == '"' {
			return at + 1
		}
	}
	return len(text)
}

func skipSpace(text string, at int) int {
	for at < len(text) && text[at] <= ' ' {
		at++
	}
	return at
}

func errorAt(text string, offset int, cause string) error {
	return fmt.Errorf("line %d: %s", 1+strings.Count(text[:min(offset, len(text))], "\n"), cause)
}
