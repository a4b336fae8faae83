//go:build unix

package worker_test

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkFirstByte sends a 100 kB conversation to a provider that answers at
// once, directly and through the Worker in turn, and reports the difference.
func BenchmarkFirstByte(b *testing.B) {
	s := newSite(b, vars{
		"TOCS_HOSTED_MODELS": "openai:m", "OPENAI_API_KEY": operatorKey,
		"TOCS_DAILY_TOKENS": "1000000000000", "TOCS_CALLS_PER_MINUTE": "1000000",
	})
	direct := &site{url: s.provider.url, provider: s.provider}
	for _, payer := range [][2]string{{"visitor", visitorKey}, {"operator", ""}} {
		b.Run(payer[0], func(b *testing.B) {
			for range 10 {
				firstByte(b, s, payer[1]) // warms the runtime
			}
			var added []float64
			for b.Loop() {
				added = append(added, (firstByte(b, s, payer[1])-firstByte(b, direct, payer[1])).Seconds()*1000)
			}
			slices.Sort(added)
			b.ReportMetric(added[len(added)/2], "ms-added-p50")
			b.ReportMetric(added[len(added)*95/100], "ms-added-p95")
		})
	}
}

func firstByte(b *testing.B, s *site, key string) time.Duration {
	message := `{"role":"user","content":"` + strings.Repeat(`import a\n`, 250) + `"}`
	body := `{"input":[` + strings.Repeat(message+",", 39) + message + `]}`
	started := time.Now()
	response, err := s.open(chat, strings.NewReader(body), keyHeader, key)
	check(b, err)
	_, err = response.Body.Read(make([]byte, 1))
	elapsed := time.Since(started)
	whole(response, err).want(b, 200)
	s.provider.wantCalls(b, 1)
	return elapsed
}

// BenchmarkFiftyStreams fails unless all fifty arrive whole.
func BenchmarkFiftyStreams(b *testing.B) {
	s := newSite(b, vars{})
	for b.Loop() {
		streamConcurrently(b, s, 50)
	}
}
