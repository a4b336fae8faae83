//go:build unix

package worker_test

import (
	"regexp"
	"strings"
	"testing"
)

// servesTheSite holds tocs serve to what Cloudflare makes of the site and its _headers.
func servesTheSite(t *testing.T, s *site) {
	page := s.send("GET /?seed=1", "").want(t, 200, "<title>")
	script := "/" + regexp.MustCompile(`assets/app[^"]*\.js`).FindString(page.body)
	for path, want := range map[string]map[string]string{
		"/":    {"Content-Type": "text/html", "Cache-Control": "public, max-age=0, must-revalidate"},
		script: {"Content-Type": "javascript", "Cache-Control": "public, max-age=31536000, immutable"},
	} {
		want["Content-Encoding"], want["X-Content-Type-Options"], want["Content-Security-Policy"] = "gzip", "nosniff", "default-src 'none'; "
		got := s.send("GET "+path, "", "Accept-Encoding", "gzip").want(t, 200)
		for name, part := range want {
			if !strings.Contains(got.header.Get(name), part) {
				t.Errorf("%s has %s: %q, want %q", path, name, got.header.Get(name), part)
			}
		}
		s.send("GET "+path, "", "If-None-Match", got.header.Get("Etag")).want(t, 304)
		s.send("GET "+path, "", "If-None-Match", `"of-an-older-build"`).want(t, 200)
		s.send("HEAD "+path, "").want(t, 200)
	}
	s.send("GET /", "", "Accept-Encoding", "identity").want(t, 200, "<title>")
	for _, path := range []string{"/_headers", "/assets/", "/assets/gone.js", "/index.html.gz"} {
		s.send("GET "+path, "").want(t, 404, "Page not found")
	}
}
