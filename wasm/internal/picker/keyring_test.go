package picker

import (
	"net/url"
	"strings"
	"testing"
)

var addresses = map[string]string{
	"localhost:11434":                            "http://localhost:11434/v1",
	"https://127.0.0.1:8000/api/v1/":             "https://127.0.0.1:8000/api/v1",
	"http://localhost:1/v1/chat/completions?a=b": "http://localhost:1/v1",
	"":                                "",
	"example.test":                    "",
	"http://localhost.example.test":   "",
	"http://localhost:1@example.test": "",
	"ftp://localhost":                 "",
}

func TestOnlyThisMachineIsCalledDirectly(t *testing.T) {
	for text, want := range addresses {
		if got, valid := loopback(text); got != want || valid != (want != "") {
			t.Errorf("loopback(%q) = %q, %v; want %q", text, got, valid, want)
		}
	}
}

func FuzzLoopback(f *testing.F) {
	for text := range addresses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address, valid := loopback(text)
		if !valid {
			return
		}
		parsed, err := url.Parse(address + "/models")
		if err != nil || !strings.EqualFold(parsed.Hostname(), "localhost") && parsed.Hostname() != "127.0.0.1" {
			t.Fatalf("%q gives %q", text, address)
		}
	})
}
