package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestProgramRunsWithoutLineNumbers(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs Node")
	}
	dir := t.TempDir()
	program, err := compileForDownload("./testdata/deep", dir)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "shrunk.wasm")
	if err := os.WriteFile(file, program, 0o644); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command("../../scripts/go-wasm-exec.sh", file).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, want := range []string{"sum 500500", "recovered on purpose", "main.fail("} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
	if strings.Contains(string(out), "main.go") {
		t.Errorf("the lines are still there; has Go's table changed its layout?\n%s", out)
	}
}

func TestBrokenTableIsLeftAlone(t *testing.T) {
	memory := append([]byte(tableStart), bytes.Repeat([]byte{1, 0, 0, 0}, 20)...)
	copy(memory[headerFunctions:], []byte{72}) // where there is no room for an entry
	before := bytes.Clone(memory)
	if dropLineNumbers(memory); !bytes.Equal(memory, before) {
		t.Errorf("got %q", memory)
	}
}

func FuzzDropLineNumbers(f *testing.F) {
	f.Add(make([]byte, 200))
	f.Fuzz(func(t *testing.T, table []byte) {
		memory := append([]byte("before"+tableStart), table...)
		if dropLineNumbers(memory); !bytes.HasPrefix(memory, []byte("before")) {
			t.Errorf("it wrote outside the table: %q", memory)
		}
	})
}
