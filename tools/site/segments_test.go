package main

import (
	"bytes"
	"encoding/binary"
	"testing"
)

func module(segments ...segment) []byte {
	body := encodeSegments(segments)
	start := []byte("\x00asm\x01\x00\x00\x00" + "\x01\x02ab" + "\x0b")
	return append(binary.AppendUvarint(start, uint64(len(body))), body...)
}

func TestNearSegmentsAreJoinedWithZeros(t *testing.T) {
	got, err := shrink(module(segment{68, []byte("b")}, segment{64, []byte("a")}, segment{5000, []byte("c")}))
	if want := module(segment{64, []byte("a\x00\x00\x00b")}, segment{5000, []byte("c")}); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if !bytes.Contains(got, []byte("\x41\xc0\x00\x0b")) {
		t.Errorf("the address 64 must be written as a signed number: %q", got)
	}
}

func FuzzShrink(f *testing.F) {
	whole := module(segment{64, []byte("a")}, segment{70, []byte("b")})
	f.Add(whole)
	f.Add(whole[:len(whole)-1])
	f.Add([]byte("\x00asm\x01\x00\x00\x00\xff\x01\x00")) // a section's id is one byte, whatever its top bit
	f.Fuzz(func(t *testing.T, data []byte) {
		if once, err := shrink(data); err == nil {
			if _, err := shrink(once); err != nil {
				t.Error(err)
			}
		}
	})
}
