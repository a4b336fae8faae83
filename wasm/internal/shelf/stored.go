package shelf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"tocs/engine/record"
	"tocs/internal/textfile"
	"tocs/wasm/internal/app"
	"tocs/wasm/internal/server"
)

const (
	runsPath = "api/runs"
	patience = 2 * time.Minute
)

// Keys in Local: tokenKey and an id give its delete token, and uploadKey and a record's digest its id.
const (
	tokenKey  = "tocs.share.v1.token."
	uploadKey = "tocs.share.v1.id."
)

var errUnreachable = errors.New("the site could not be reached: check the connection, and try again")

// refusal is an answer other than success.
type refusal struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (r *refusal) Error() string { return r.Message }

// isGone reports whether the Worker has said that it keeps no such run.
func isGone(err error) bool {
	var refused *refusal
	return errors.As(err, &refused) && (refused.Code == "not_found" || refused.Code == "deleted")
}

// send returns the body of a successful response. It blocks.
func (s *Shelf) send(request server.Request) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	response, err := s.Server.Fetch(ctx, request)
	if err != nil {
		return nil, errUnreachable
	}
	defer response.Body.Close()
	body, err := textfile.ReadAll(response.Body)
	if err != nil {
		return nil, fmt.Errorf("the site's answer could not be read: %w", err)
	}
	if response.Status < 300 {
		return body, nil
	}
	var answer struct{ Error refusal }
	if json.Unmarshal(body, &answer) != nil || answer.Error.Message == "" {
		answer.Error = refusal{Message: fmt.Sprintf("the site answered with status %d", response.Status)}
	}
	return nil, &answer.Error
}

func runPath(id string) string { return runsPath + "/" + url.PathEscape(id) }

func (s *Shelf) download(id string) (*record.Record, error) {
	data, err := s.send(server.Request{URL: runPath(id)})
	if err != nil {
		return nil, err
	}
	return record.Decode(data)
}

type receipt struct {
	ID          string `json:"id"`
	DeleteToken string `json:"delete_token"`
}

// Upload stores an encoded record on the Worker, and keeps the right to delete it.
func (s *Shelf) Upload(a *app.App, data []byte, done func(Ref, error)) {
	app.Async(a, func() (got receipt, err error) {
		answer, err := s.send(server.Request{Method: "POST", URL: runsPath, Headers: map[string]string{"Content-Type": "application/json"}, Body: data})
		if err == nil && (json.Unmarshal(answer, &got) != nil || got.ID == "") {
			err = errors.New("the site answered without a link")
		}
		return got, err
	}, func(got receipt, err error) {
		if err != nil {
			done("", err)
			return
		}
		if got.DeleteToken != "" {
			s.save(tokenKey+got.ID, got.DeleteToken)
		}
		s.save(uploadKey+hashOf(data), got.ID)
		done(Ref(storedPrefix+got.ID), nil)
	})
}

// Uploaded gives done the Ref under which this browser has stored an encoded
// record before, or "" if it has not or the run has since been deleted.
func (s *Shelf) Uploaded(a *app.App, data []byte, done func(Ref)) {
	key := uploadKey + hashOf(data)
	id := s.saved(key)
	if s.saved(tokenKey+id) == "" {
		done("")
		return
	}
	app.Async(a, func() ([]byte, error) { return s.send(server.Request{URL: runPath(id)}) }, func(_ []byte, err error) {
		if isGone(err) {
			s.discard(key)
			s.discard(tokenKey + id)
			done("")
			return
		}
		done(Ref(storedPrefix + id))
	})
}

// CanDelete reports whether this browser has a stored run's delete token, and
// whether it will still have it once the page is closed.
func (s *Shelf) CanDelete(ref Ref) (now, later bool) {
	id, stored := ref.cut(storedPrefix)
	return stored && s.saved(tokenKey+id) != "", stored && s.Local.Get(tokenKey+id) != ""
}

// Delete takes a stored run off the Worker. One that has gone already counts as deleted.
func (s *Shelf) Delete(a *app.App, ref Ref, done func(error)) {
	id, _ := ref.cut(storedPrefix)
	request := server.Request{Method: "DELETE", URL: runPath(id), Headers: map[string]string{"Authorization": "Bearer " + s.saved(tokenKey+id)}}
	app.Async(a, func() ([]byte, error) { return s.send(request) }, func(_ []byte, err error) {
		if err != nil && !isGone(err) {
			done(err)
			return
		}
		s.discard(tokenKey + id)
		s.forget(ref)
		done(nil)
	})
}

func (s *Shelf) save(key, value string) {
	if s.Local.Set(key, value) == nil {
		return
	}
	if s.unsaved == nil {
		s.unsaved = map[string]string{}
	}
	s.unsaved[key] = value
}

func (s *Shelf) saved(key string) string {
	if value, found := s.unsaved[key]; found {
		return value
	}
	return s.Local.Get(key)
}

func (s *Shelf) discard(key string) {
	delete(s.unsaved, key)
	_ = s.Local.Delete(key) // what is left names a run that has gone
}

// MayPass reports whether trying again could help.
func MayPass(err error) bool {
	var refused *refusal
	return errors.Is(err, errUnreachable) || errors.As(err, &refused) && !isGone(err)
}
