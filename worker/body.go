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
