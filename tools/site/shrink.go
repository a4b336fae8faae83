package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	wasmHeaderBytes = 8
	dataSection     = 11
)

// shrink rewrites the data of a Go wasm binary so that it compresses better.
func shrink(module []byte) ([]byte, error) {
	in := wasmReader{data: module}
	out := bytes.Clone(in.take(wasmHeaderBytes))
	for len(in.data) > 0 && !in.failed {
		id := in.take(1)[0]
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
		out = append(binary.AppendUvarint(append(out, id), uint64(len(body))), body...)
	}
	if in.failed {
		return nil, errors.New("the wasm binary is not laid out as Go's linker lays it out")
	}
	return out, nil
}
