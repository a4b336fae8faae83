package server

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

var echoVisitor = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RemoteAddr) })

func TestHosts(t *testing.T) {
	for host, want := range map[string]int{
		"127.0.0.1:8787": 200, "localhost:8787": 200, "LOCALHOST": 200, "[::1]:8787": 200, "Class.example": 200, "class.example:8443": 200,
		"other.example:8787": 421, "localhost.other.example": 421, "127.0.0.1.other.example": 421, "": 421,
	} {
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Host = host
		refuseForeignHosts(echoVisitor, "class.example").ServeHTTP(response, request)
		if response.Code != want {
			t.Errorf("Host %q got %d, want %d", host, response.Code, want)
		}
	}
}

func TestOnlyTheProxysEntryNamesTheVisitor(t *testing.T) {
	for want, header := range map[string][]string{
		"peer":        nil,
		"192.0.2.2":   {"192.0.2.1, 192.0.2.2"},
		"2001:db8::1": {"192.0.2.1", "2001:db8::1"},
	} {
		request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.RemoteAddr, request.Header["X-Forwarded-For"] = "peer", header
		believeProxy(echoVisitor).ServeHTTP(response, request)
		if got := response.Body.String(); got != want {
			t.Errorf("%q gave %q, want %q", header, got, want)
		}
	}
}
