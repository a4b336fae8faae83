package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// longestGap is the longest run of zeros that is written out between two segments.
const longestGap = 1024

// segmentStart opens an active segment of the first memory: flags 0, then i32.const.
// segmentEnd closes the constant.
var segmentStart, segmentEnd = []byte{0x00, 0x41}, []byte{0x0b}

// segment is a piece of the memory that a wasm program starts with.
type segment struct {
	address uint64
	data    []byte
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

func (r *wasmReader) segments() (segments []segment) {
	for n := r.number(); n > 0 && !r.failed; n-- {
		r.expect(segmentStart)
		address := r.number()
		r.expect(segmentEnd)
		segments = append(segments, segment{address, r.take(r.number())})
	}
	return segments
}
