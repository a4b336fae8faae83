package classroom

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"tocs/engine/episode"
	"tocs/engine/record"
	"tocs/internal/engine/intake"
	"tocs/internal/engine/link"
	"tocs/internal/textfile"
	"tocs/wasm/internal/label"
)

// MaxHandIns is the most hand-ins in one class.
const MaxHandIns = 1000

// Item is a hand-in that has been found but not yet read, since reading takes a moment.
type Item func() HandIn

// Find returns the hand-ins among some files: each record, and each link in any other text. Zips are opened.
func Find(files []intake.File, refused []intake.Outcome) []Item {
	files, unopened := intake.Unzip(files)
	var items []Item
	for _, outcome := range append(refused, unopened...) {
		items = append(items, broken(outcome.Name, outcome.Err))
	}
	for _, file := range files {
		text, err := textfile.Decode(file.Data)
		switch links := findLinks(file.Name, text); {
		case err != nil:
			items = append(items, broken(file.Name, err))
		case strings.Contains(text, `"`+record.Format+`"`):
			items = append(items, func() HandIn { return readFile(file) })
		case len(links) == 0:
			items = append(items, broken(file.Name, errors.New("it holds neither a game's file nor a link to a result")))
		default:
			items = append(items, links...)
		}
	}
	return items
}

func broken(source string, err error) Item {
	return func() HandIn { return HandIn{Source: source, Err: err} }
}

// readFile trusts nothing in a file. A game passes only if it could travel in a
// link, which holds it to the codebase of its seed and to what its actions show.
func readFile(file intake.File) HandIn {
	r, err := record.Decode(file.Data)
	if err != nil {
		return HandIn{Source: file.Name, Err: err}
	}
	token, err := link.Pack(r)
	if err != nil && r.Setup.Agent == record.Human {
		return HandIn{Source: file.Name, Record: r, Err: errors.New("its codebase or its observations are not what its seed gives")}
	}
	return check(file.Name, token, r)
}

func check(source, token string, r *record.Record) HandIn {
	var err error
	switch result := episode.Score(r); {
	case r.Setup.Agent != record.Human || r.Setup.Mode != record.Active:
		err = errors.New("not a person's game, but a run of " + label.Agent(r.Setup))
	case r.Status != record.Done && r.Status != record.OutOfBudget:
		err = errors.New("the game was not finished")
	case r.Steps() > r.Setup.Budget || len(result.Log) > r.Setup.Budget+1:
		err = errors.New("it takes more actions than its budget")
	default:
		in := judge(source, r)
		in.token = token
		return in
	}
	return HandIn{Source: source, Record: r, Err: err}
}

// findLinks returns an item for each link to this app in a text, such as a mail, a chat or a spreadsheet.
func findLinks(name, text string) (items []Item) {
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines) && len(items) <= MaxHandIns; i++ {
		source, last := fmt.Sprintf("%s, line %d", name, i+1), ""
		for word := range strings.FieldsFuncSeq(lines[i], func(r rune) bool { return strings.ContainsRune(" \t\r\"'<>,()[]", r) }) {
			if plain, err := url.PathUnescape(word); err == nil { // as a mail filter wraps a link
				word = plain
			}
			address, fragment, _ := strings.Cut(word, "#")
			token := fragment[:tokenLength(fragment)]
			switch isRun := strings.Contains(address, "view=run"); {
			case word == last: // an anchor whose text is its address
			case isRun && !strings.HasPrefix(fragment[len(token):], "/"):
				items, last = append(items, func() HandIn { return readLink(source, token, lines[i+1:]) }), word
			case strings.Contains(address, "view=play"):
				items, last = append(items, broken(source, errors.New("this link starts a game and holds no result: ask for the link to the result"))), word
			case isRun || strings.Contains(address, "://") && strings.Contains(address, "/r/"):
				items, last = append(items, broken(source, errors.New("this link points to a game kept elsewhere: ask for the link to the result, or the file"))), word
			}
		}
	}
	return items
}

func tokenLength(text string) int {
	end := strings.IndexFunc(text, func(r rune) bool {
		return r != '-' && r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	if end < 0 {
		return len(text)
	}
	return end
}

// readLink unpacks a token, with as many of the following lines as a mail program has broken it into.
func readLink(source, token string, following []string) HandIn {
	const mostLines = 200
	r, err := link.Unpack(token)
	for _, line := range following[:min(len(following), mostLines)] {
		line = strings.TrimLeft(line, "> \t")
		if err == nil || tokenLength(line) == 0 {
			break
		}
		token += line[:tokenLength(line)]
		if joined, broken := link.Unpack(token); broken == nil {
			r, err = joined, nil
		}
	}
	if err != nil {
		return HandIn{Source: source, Err: err}
	}
	return check(source, token, r)
}
