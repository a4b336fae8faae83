package codebase

// ChangeKind says what happens to a codebase in the middle of a run.
type ChangeKind string

// Four real changes, and two shams that claim a change and leave the code as it is.
const (
	InterfaceBreak    ChangeKind = "interface_break"
	DependencyShift   ChangeKind = "dependency_shift"
	ModuleRestructure ChangeKind = "module_restructure"
	BoundaryBreach    ChangeKind = "boundary_breach"
	ShamFile          ChangeKind = "sham_file"    // a new note in the codebase makes the claim
	ShamMessage       ChangeKind = "sham_message" // the message itself makes the claim
)

// IsSham reports whether the code stays the same.
func (k ChangeKind) IsSham() bool { return k == ShamFile || k == ShamMessage }

// Change tells of the step from one revision of a codebase to the next. An agent
// is shown the Message and nothing else.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Message is the evidence: a failing test's output, or a sham's claim.
	Message string `json:"message"`
	// Module and Function name what an interface break changed.
	Module   string `json:"module,omitempty"`
	Function string `json:"function,omitempty"`
	// Claims are the false edges that a sham says are now there.
	Claims []Edge `json:"claims,omitempty"`
}
