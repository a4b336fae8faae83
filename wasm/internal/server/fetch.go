package server

import (
	"context"
	"io"
)

// Fetch sends a request and blocks until the headers arrive. Ending ctx aborts it.
type Fetch func(ctx context.Context, request Request) (*Response, error)

// Request is an HTTP request. An empty Method is GET.
type Request struct {
	Method  string
	URL     string
	Headers map[string]string
	Body    []byte
	// NoRedirect makes a redirect an error, so that no header travels on.
	NoRedirect bool
	// Opaque asks only whether a server of another origin answers. CORS does
	// not apply, and the response has status 0 and no body.
	Opaque bool
}

// Response is an HTTP response whose body arrives as it is read.
type Response struct {
	Status int
	// Header returns a header's value, or "".
	Header func(name string) string
	// Body must be closed, which ends the request if it is still open.
	Body io.ReadCloser
}
