package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// IsLoopback reports whether only this machine can reach a listener's address.
func IsLoopback(address net.Addr) bool {
	tcp, ok := address.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// refuseForeignHosts stops DNS rebinding: a site that points its own name at
// loopback would be of the same origin as the server, and could spend the operator's key.
func refuseForeignHosts(next http.Handler, proxyHost string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := (&url.URL{Host: r.Host}).Hostname()
		if isLocalName(name) || proxyHost != "" && strings.EqualFold(name, proxyHost) {
			next.ServeHTTP(w, r)
			return
		}
		http.Error(w, "This server does not answer to that name. Use the address that tocs serve printed, or give it the name with --proxy-host.", http.StatusMisdirectedRequest)
	})
}

func isLocalName(name string) bool {
	address, err := netip.ParseAddr(name)
	return err == nil && address.IsLoopback() || strings.EqualFold(name, "localhost")
}

// believeProxy takes the visitor from the last entry of X-Forwarded-For. The
// proxy wrote that one, and the visitor may have written any before it.
func believeProxy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		entries := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if last := strings.TrimSpace(entries[strings.LastIndex(entries, ",")+1:]); last != "" {
			r = r.Clone(r.Context())
			r.RemoteAddr = last
		}
		next.ServeHTTP(w, r)
	})
}
