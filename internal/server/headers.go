package server

import (
	"fmt"
	"net/http"
	"strings"
)

// headerRule gives one header to the paths that begin with prefix.
type headerRule struct{ prefix, name, value string }

type headerRules []headerRule

// parseHeaderRules reads as much of Cloudflare's _headers format as the site
// uses: a path that ends in *, and below it lines of "Name: value". Anything
// else is an error, so that no header is dropped unnoticed.
func parseHeaderRules(text string) (headerRules, error) {
	var rules headerRules
	prefix := ""
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		isPath := strings.HasPrefix(line, "/")
		name, value, isHeader := strings.Cut(line, ": ")
		switch {
		case line == "" || strings.HasPrefix(line, "#"):
		case isPath && strings.IndexAny(line, "*:") == len(line)-1 && strings.HasSuffix(line, "*"):
			prefix = strings.TrimSuffix(line, "*")
		case !isPath && isHeader && prefix != "":
			rules = append(rules, headerRule{prefix, name, value})
		default:
			return nil, fmt.Errorf("line %d is neither a path that ends in * nor a header below one", i+1)
		}
	}
	return rules, nil
}

func (rules headerRules) apply(path string, header http.Header) {
	for _, rule := range rules {
		if strings.HasPrefix(path, rule.prefix) {
			header.Set(rule.name, rule.value)
		}
	}
}
