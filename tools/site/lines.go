package main

import (
	"bytes"
	"encoding/binary"
)

// The layout of the table in which Go's runtime looks up a program counter: see
// pcHeader and _func in package runtime. Its magic number changes with the layout.
const (
	tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	// Fields of the header. All but the first hold the offset of a part.
	headerFunctionCount = 8
	headerUnits         = 40 // followed by the names of files
	headerRuns          = 56
	headerFunctions     = 64

	// Fields of a function's entry.
	funcStackRun   = 16
	funcFileRun    = 20
	funcLineRun    = 24
	funcRunCount   = 28
	funcUnit       = 32
	funcStartLine  = 36
	funcListOfRuns = 44
)

// dropLineNumbers blanks the files and lines in the runtime's table, if memory
// holds one of the layout above. A panic's trace then names only functions.
// What the garbage collector and recover need stays.
func dropLineNumbers(memory []byte) {
	start := bytes.Index(memory, []byte(tableStart))
	if start < 0 {
		return
	}
	table := lineTable{data: bytes.Clone(memory[start:])}
	if table.blank(); !table.failed {
		copy(memory[start:], table.data)
	}
}

// lineTable edits the runtime's table. A "run" in it gives one value, such as
// a line or the depth of the stack, for each stretch of a function's code.
type lineTable struct {
	data   []byte
	failed bool // something lay outside data
}

func (t *lineTable) blank() {
	units, runs, functions := t.word(headerUnits), t.word(headerRuns), t.word(headerFunctions)
	if units > runs || runs > functions || functions > len(t.data) {
		t.failed = true
		return
	}
	old := t.data[runs:functions]
	kept, moved := []byte{0}, map[int]int{0: 0} // the offset 0 means no run
	keep := func(field int) {
		offset := t.word(field)
		if _, known := moved[offset]; !known {
			moved[offset] = len(kept)
			kept = append(kept, t.run(old, offset)...)
		}
		t.setWord(field, moved[offset])
	}
	for i := 0; i < t.word(headerFunctionCount) && !t.failed; i++ {
		entry := functions + t.word(functions+8*i+4) // the index pairs an address with an entry's offset
		for _, field := range []int{funcFileRun, funcLineRun, funcUnit, funcStartLine} {
			t.setWord(entry+field, 0)
		}
		keep(entry + funcStackRun)
		for j := 0; j < t.word(entry+funcRunCount) && !t.failed; j++ {
			keep(entry + funcListOfRuns + 4*j)
		}
	}
	clear(t.data[units:functions])
	t.failed = t.failed || copy(old, kept) < len(kept)
}

// run returns the run at offset: pairs of numbers, of which only the first may start with zero, and then a zero.
func (t *lineTable) run(runs []byte, offset int) []byte {
	in := wasmReader{data: runs}
	in.take(uint64(offset))
	for first := true; !in.failed && (in.number() != 0 || first); first = false {
		in.number()
	}
	if in.failed {
		t.failed = true
		return nil
	}
	return runs[offset : len(runs)-len(in.data)]
}

func (t *lineTable) word(at int) int {
	if t.failed = t.failed || at+4 > len(t.data); t.failed {
		return 0
	}
	return int(binary.LittleEndian.Uint32(t.data[at:]))
}

func (t *lineTable) setWord(at, value int) {
	if t.failed = t.failed || at+4 > len(t.data); !t.failed {
		binary.LittleEndian.PutUint32(t.data[at:], uint32(value))
	}
}
