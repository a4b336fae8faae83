package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// BenchmarkProcess times tocs run from start to exit. It builds tocs as a bare
// clone would, unless TOCS_BINARY names one, such as a release's.
func BenchmarkProcess(b *testing.B) {
	binary := os.Getenv("TOCS_BINARY")
	if binary == "" {
		binary = filepath.Join(b.TempDir(), "tocs")
		if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
	}
	var took []float64
	var processor time.Duration
	for b.Loop() {
		run, started := exec.Command(binary, "run", "--seed", "42", "--agent", "config-aware"), time.Now()
		if output, err := run.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		took = append(took, time.Since(started).Seconds()*1000)
		processor += run.ProcessState.UserTime() + run.ProcessState.SystemTime()
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)/2], "ms-p50")
	b.ReportMetric(processor.Seconds()*1000/float64(len(took)), "cpu-ms/op")
}
