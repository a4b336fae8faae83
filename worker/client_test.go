//go:build unix

package worker_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// client opens a connection for each request, since wrangler drops idle ones without notice.
var client = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	Timeout:       3 * time.Minute,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// open sends a request such as "GET /api/config". Headers come as name, value, name, value.
func (s *site) open(line string, body io.Reader, headers ...string) (*http.Response, error) {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, s.url+path, body)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return client.Do(request)
}

// answer is a whole response. A failure to get one has status 0 and the error as its body.
type answer struct {
	status int
	header http.Header
	body   string
}

func (s *site) send(line, body string, headers ...string) answer {
	return whole(s.open(line, strings.NewReader(body), headers...))
}

func whole(response *http.Response, err error) answer {
	if err != nil {
		return answer{body: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{body: err.Error()}
	}
	return answer{response.StatusCode, response.Header, string(body)}
}

// want checks the status, and that the body holds each of parts.
func (a answer) want(t testing.TB, status int, parts ...string) answer {
	t.Helper()
	if a.status != status {
		t.Fatalf("status %d, want %d: %.500s", a.status, status, a.body)
	}
	for _, part := range parts {
		if !strings.Contains(a.body, part) {
			t.Fatalf("the body lacks %q: %.2000s", part, a.body)
		}
	}
	return a
}

func (a answer) wantError(t testing.TB, status int, code string, parts ...string) answer {
	t.Helper()
	return a.want(t, status, append(parts, `"source":"tocs"`, `"code":"`+code+`"`)...)
}

func (a answer) decode(t testing.TB, into any) {
	t.Helper()
	check(t, json.Unmarshal([]byte(a.body), into))
}

// atOnce makes n requests concurrently.
func atOnce(n int, send func(i int) answer) []answer {
	answers := make([]answer, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { answers[i] = send(i) })
	}
	group.Wait()
	return answers
}

// mockProvider notes each call, and answers as the test tells it to.
type mockProvider struct {
	url     string
	mutex   sync.Mutex
	respond http.HandlerFunc
	calls   []upstreamCall
}

type upstreamCall struct {
	line   string
	header http.Header
	body   string
}

func newMockProvider(t testing.TB) *mockProvider {
	mock := &mockProvider{}
	mock.answerWith(says(http.StatusOK, "data: hello\n\n"))
	server := httptest.NewServer(mock)
	t.Cleanup(server.Close)
	mock.url = server.URL
	return mock
}

func (m *mockProvider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.mutex.Lock()
	m.calls = append(m.calls, upstreamCall{r.Method + " " + r.RequestURI, r.Header, string(body)})
	respond := m.respond
	m.mutex.Unlock()
	r.Body = io.NopCloser(bytes.NewReader(body))
	respond(w, r)
}

// answerWith also forgets the calls so far.
func (m *mockProvider) answerWith(respond http.HandlerFunc) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.respond, m.calls = respond, nil
}

// wantCalls returns the calls since it last ran, of which there must be n.
func (m *mockProvider) wantCalls(t testing.TB, n int) []upstreamCall {
	t.Helper()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	calls := m.calls
	if m.calls = nil; len(calls) != n {
		t.Fatalf("the provider got %d calls, want %d", len(calls), n)
	}
	return calls
}

func says(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// emit sends one piece of an event stream at once.
func emit(w http.ResponseWriter, text string) {
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(w, text)
	w.(http.Flusher).Flush()
}
