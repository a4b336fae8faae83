//go:build js

package browser

import (
	"runtime"
	"runtime/debug"
	"time"
)

// collectDelay lets a drawing reach the screen before its garbage is collected.
const collectDelay = 40 * time.Millisecond

// collectSeldom holds the garbage collector back until memory gets short, since it shares the page's one thread.
func collectSeldom() {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
}

// collectIfDue runs a collection that is nearly due in a task of its own. Left to
// itself it would start in the middle of a drawing, and double the time of that.
func collectIfDue() {
	const smallHeap = 64 << 20 // with more, a collection is a long task wherever it falls
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	if memory.NextGC < smallHeap && memory.HeapAlloc > memory.NextGC/4*3 {
		runtime.GC()
	}
}
