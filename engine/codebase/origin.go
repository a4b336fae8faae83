package codebase

// Origin is everything that decides a generated codebase. Records and links
// hold it, and package generate turns it into files.
type Origin struct {
	Seed       uint32 `json:"seed"`
	Pattern    string `json:"pattern"`
	Complexity string `json:"complexity"`
	Naming     string `json:"naming"`
	// Version is the generator's. A released version gives the same bytes for ever.
	Version int `json:"version"`
}
