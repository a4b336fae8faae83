package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPackingReplacesWhatHasChanged(t *testing.T) {
	dir := t.TempDir()
	for _, content := range []string{"old", "new"} {
		if err := (folder{"index.html": []byte(content)}).packTo(dir); err != nil {
			t.Fatal(err)
		}
		if packed, _ := os.ReadFile(filepath.Join(dir, "index.html.gz")); !unpacksTo(packed, []byte(content)) {
			t.Errorf("the file does not hold %q", content)
		}
	}
}
