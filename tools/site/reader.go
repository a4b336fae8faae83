package main

import (
	"bytes"
	"encoding/binary"
)

// wasmReader consumes data. Once it has failed, it has nothing left.
type wasmReader struct {
	data   []byte
	failed bool
}

func (r *wasmReader) take(n uint64) (taken []byte) {
	if n > uint64(len(r.data)) {
		r.data, r.failed = nil, true
		return nil
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

func (r *wasmReader) number() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.data, r.failed = nil, true
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *wasmReader) expect(wanted []byte) {
	if !bytes.Equal(r.take(uint64(len(wanted))), wanted) {
		r.data, r.failed = nil, true
	}
}
