// Package worker is the playground's server.
package worker

import (
	"context"
	"io"
	"net/http"
)

// Database runs SQL.
type Database interface {
	Query(ctx context.Context, statement string, args ...any) ([][]string, error)
}

// Platform is what the handler needs from where it runs.
type Platform struct {
	Getenv   func(name string) string
	Upstream http.RoundTripper
	Assets   http.RoundTripper
	Database Database
}

// New returns the handler.
func New(Platform) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"providers":[],"hosted":null,"share":false}`)
	})
}
