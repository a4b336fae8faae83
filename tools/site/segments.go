package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	wasmHeader  = 8
	dataSection = 11
	// longestGap is the longest run of zeros that is written out between two segments.
	longestGap = 1024
)

// segmentStart opens an active segment of the first memory: flags 0, then i32.const.
// segmentEnd closes the constant.
var segmentStart, segmentEnd = []byte{0x00, 0x41}, []byte{0x0b}

type segment struct {
	address uint64
	data    []byte
}

// shrink rewrites the data of a Go wasm binary so that it compresses better.
func shrink(module []byte) ([]byte, error) {
	in := wasmReader{data: module}
	out := bytes.Clone(in.take(wasmHeader))
	for len(in.data) > 0 {
		id := in.number()
		body := in.take(in.number())
		if id == dataSection {
			section := wasmReader{data: body}
			segments := join(section.segments())
			for _, s := range segments {
				dropLineNumbers(s.data)
			}
			body = encodeSegments(segments)
			in.failed = in.failed || section.failed
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(body))), body...)
	}
	if in.failed {
		return nil, errors.New("the wasm binary is not laid out as Go's linker lays it out")
	}
	return out, nil
}

// join fills memory as the segments do, with fewer of them. Go's linker cuts the
// data into up to 100,000 to leave out runs of zeros, but zeros compress to nothing
// and the segments' addresses do not. No two overlap, so a gap between neighbours holds zeros.
func join(segments []segment) []segment {
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var joined []segment
	for _, next := range segments {
		if n := len(joined); n > 0 {
			last := &joined[n-1]
			if gap := next.address - last.address - uint64(len(last.data)); gap <= longestGap {
				last.data = append(append(last.data, make([]byte, gap)...), next.data...)
				continue
			}
		}
		joined = append(joined, segment{next.address, bytes.Clone(next.data)})
	}
	return joined
}

func encodeSegments(segments []segment) []byte {
	body := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		body = binary.AppendUvarint(append(body, segmentStart...), s.address)
		// The address is a signed number, whose last byte must not have the sign bit.
		if last := &body[len(body)-1]; *last&0x40 != 0 {
			*last |= 0x80
			body = append(body, 0)
		}
		body = append(binary.AppendUvarint(append(body, segmentEnd...), uint64(len(s.data))), s.data...)
	}
	return body
}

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

func (r *wasmReader) segments() (segments []segment) {
	for n := r.number(); n > 0 && !r.failed; n-- {
		r.expect(segmentStart)
		address := r.number()
		r.expect(segmentEnd)
		segments = append(segments, segment{address, r.take(r.number())})
	}
	return segments
}
