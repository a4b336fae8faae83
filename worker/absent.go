package worker

import (
	_ "embed"
	"html"
	"net/http"
	"strings"
)

//go:embed absent.html
var absentPage string

// missingPage answers a path outside the API that is neither a file of the site nor a shared run.
func missingPage(w http.ResponseWriter, _ *http.Request) error {
	writeAbsent(w, http.StatusNotFound, "Page not found", "There is no page at this address. It may be mistyped or cut short.")
	return nil
}

// writeAbsent writes a short page that says what is missing, and links home.
func writeAbsent(w http.ResponseWriter, status int, title, message string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
	w.WriteHeader(status)
	_, _ = strings.NewReplacer("{{title}}", title, "{{message}}", html.EscapeString(message)).WriteString(w, absentPage)
}
