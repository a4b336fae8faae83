package snippet

import (
	"fmt"
	"slices"
	"strings"
)

// parse reads the snippets of one template file. Text before the first is a comment.
func parse(text string) ([]*Snippet, error) {
	var snippets []*Snippet
	var current *Snippet
	inBody := false
	for index, raw := range strings.Split(text, "\n") {
		raw = strings.TrimRight(raw, " \r")
		var err error
		switch {
		case strings.HasPrefix(raw, "=== "):
			current, inBody = &Snippet{Name: raw[len("=== "):], Meta: map[string]*Line{}}, false
			snippets = append(snippets, current)
		case raw == "" || current == nil:
		case raw == "---":
			inBody = true
		case inBody:
			err = current.addLine(raw)
		default:
			err = current.addMeta(raw)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", index+1, err)
		}
	}
	return snippets, nil
}

func (s *Snippet) addMeta(raw string) error {
	key, value, found := strings.Cut(raw, ": ")
	if !found {
		return fmt.Errorf(`want "key: value" or "---", got %q`, raw)
	}
	line := &Line{}
	s.Meta[key], s.Keys = line, s.Keys|SieveOf(key)
	return line.setText(value)
}

func (s *Snippet) addLine(raw string) error {
	var line Line
	text := strings.TrimLeft(raw, " ")
	line.Indent = len(raw) - len(text)
	for strings.HasPrefix(text, "?") {
		var name string
		name, text, _ = strings.Cut(text[1:], " ")
		name, negated := strings.CutPrefix(name, "!")
		line.If = append(line.If, Condition{Name: name, Bound: !negated})
	}
	text, line.Wrap = strings.CutPrefix(text, "~")
	text, line.Mark, _ = strings.Cut(text, " #@")
	if strings.HasPrefix(text, "${>") && strings.HasSuffix(text, "}") {
		line.Include = text[len("${>") : len(text)-1]
	} else if err := line.setText(text); err != nil {
		return err
	}
	refers := slices.ContainsFunc(line.Tokens, func(token Token) bool { return token.Kind == Reference })
	line.Inert = line.Include == "" && line.Traits == 0 && !refers
	s.Lines = append(s.Lines, line)
	return nil
}

func (l *Line) setText(text string) error {
	l.Source = text
	l.Prose = l.Wrap || strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "#")
	if !l.Prose {
		l.Needs, l.Traits = analyse(text)
	}
	for text != "" {
		literal, rest, found := strings.Cut(text, "${")
		if literal != "" {
			l.Tokens = append(l.Tokens, Token{Kind: Literal, Text: literal})
		}
		if !found {
			break
		}
		inner, after, closed := strings.Cut(rest, "}")
		if !closed || inner == "" {
			return fmt.Errorf("unfinished ${ in %q", l.Source)
		}
		l.Tokens = append(l.Tokens, placeholder(inner, strings.HasPrefix(after, "(")))
		text = after
	}
	return nil
}

func placeholder(inner string, applied bool) Token {
	if slot, symbol, found := strings.Cut(inner, "."); found {
		return Token{Kind: Reference, Text: inner, Slot: slot, Symbol: symbol, Applied: applied}
	}
	if slot, form, found := strings.Cut(inner, ":"); found {
		return Token{Kind: Mention, Text: inner, Slot: slot, Symbol: form}
	}
	return Token{Kind: Value, Text: inner}
}
