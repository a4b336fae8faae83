package digest

import (
	"crypto/sha256"
	"testing"
)

func TestEqualsTheStandardLibrary(t *testing.T) {
	var data []byte
	for length := range 300 {
		if Sum256(data) != sha256.Sum256(data) {
			t.Fatalf("differs at %d bytes", length)
		}
		data = append(data, byte(37*length))
	}
}
