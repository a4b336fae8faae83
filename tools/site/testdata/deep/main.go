// Command deep does all that makes the runtime read its table of functions: it
// grows a stack, collects garbage that only the stack points to, and recovers.
package main

import "runtime"

type link struct {
	value int
	next  *link
}

var escaped *link

func sum(depth int) int {
	if depth == 0 {
		runtime.GC()
		for range 10_000 {
			escaped = &link{value: -1} // takes the place of anything freed too early
		}
		return 0
	}
	own := &link{value: depth}
	escaped = own
	return sum(depth-1) + own.value
}

func fail() { panic("on purpose") }

func main() {
	defer func() {
		trace := make([]byte, 4096)
		println("recovered", recover().(string))
		println(string(trace[:runtime.Stack(trace, false)]))
	}()
	println("sum", sum(1000))
	fail()
}
