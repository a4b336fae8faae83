package worker

import (
	"io"
	"net/http"
)

// relay sends a provider's response to the client as it arrives. On Cloudflare
// the runtime does that by itself, so no chunk passes through Go.
func relay(w http.ResponseWriter, response *http.Response) {
	relayHead(w, response)
	if taker, ok := w.(interface{ HandOver(io.Reader) bool }); ok && taker.HandOver(response.Body) {
		return
	}
	client := flushing{w}
	client.flush() // the status, since a model may think for minutes before its first word
	if _, err := io.Copy(client, response.Body); err != nil {
		panic(http.ErrAbortHandler) // so that a broken stream does not look complete
	}
}

// relayHead passes on the status, and the only headers that a client needs.
func relayHead(w http.ResponseWriter, response *http.Response) {
	for _, name := range []string{"Content-Type", "Retry-After", "Retry-After-Ms", "X-Should-Retry"} {
		if value := response.Header.Get(name); value != "" {
			w.Header().Set(name, value)
		}
	}
	// no-transform stops a proxy from holding chunks back in order to compress them.
	w.Header().Set("Cache-Control", "no-store, no-transform")
	w.WriteHeader(response.StatusCode)
}

type flushing struct{ w http.ResponseWriter }

func (f flushing) Write(p []byte) (int, error) {
	defer f.flush()
	return f.w.Write(p)
}

func (f flushing) flush() {
	if flusher, ok := f.w.(http.Flusher); ok {
		flusher.Flush()
	}
}
