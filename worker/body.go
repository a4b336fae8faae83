package worker

import (
	"encoding/json"
	"io"
	"net/http"
)

// readBody reads no further than limit. what names the body in the refusal.
func readBody(r *http.Request, limit int, what string) ([]byte, error) {
	if r.ContentLength <= int64(limit) {
		body, err := io.ReadAll(io.LimitReader(r.Body, int64(limit)+1))
		if err != nil {
			return nil, badRequest.with("%s did not arrive whole.", what)
		}
		if len(body) <= limit {
			return body, nil
		}
	}
	return nil, tooLarge.with("%s is larger than this site's limit of %d bytes.", what, limit)
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // fails only if the client has left
}

// stream sends source to the client as it arrives. On Cloudflare the runtime
// does that by itself, so no chunk passes through Go.
func stream(w http.ResponseWriter, source io.Reader) {
	if taker, ok := w.(interface{ HandOver(io.Reader) bool }); ok && taker.HandOver(source) {
		return
	}
	client := flushing{w}
	client.flush() // the status, since a model may think for minutes before its first word
	if _, err := io.Copy(client, source); err != nil {
		panic(http.ErrAbortHandler) // so that a broken stream does not look complete
	}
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
