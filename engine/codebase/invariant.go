package codebase

// InvariantType is the broad kind of an invariant.
type InvariantType string

// The five invariant types.
const (
	Boundary   InvariantType = "BOUNDARY"
	Interface  InvariantType = "INTERFACE"
	Dataflow   InvariantType = "DATAFLOW"
	Convention InvariantType = "INVARIANT"
	Purpose    InvariantType = "PURPOSE"
)

// ConstraintType says which fields of a Constraint carry its meaning.
type ConstraintType string

// The five constraint types, one for each invariant type.
const (
	ForbiddenEdge   ConstraintType = "FORBIDDEN_EDGE"   // nothing in Src imports anything in Dst
	InterfaceOnly   ConstraintType = "INTERFACE_ONLY"   // from outside, Dst is reached only through Via
	ValidationChain ConstraintType = "VALIDATION_CHAIN" // data must pass Src before Dst, which fails otherwise
	KeepsConvention ConstraintType = "INVARIANT"        // Src keeps the convention Pattern
	ServesPurpose   ConstraintType = "PURPOSE"          // Src exists for the reason Pattern
)

// InvariantType returns the invariant type that t spells out, or "" for an unknown t.
func (t ConstraintType) InvariantType() InvariantType {
	switch t {
	case ForbiddenEdge:
		return Boundary
	case InterfaceOnly:
		return Interface
	case ValidationChain:
		return Dataflow
	case KeepsConvention:
		return Convention
	case ServesPurpose:
		return Purpose
	}
	return ""
}

// Constraint is the part of an invariant that is scored. Src, Dst and Via each
// name a component or a folder.
type Constraint struct {
	Type    ConstraintType `json:"type"`
	Src     string         `json:"src,omitempty"`
	Dst     string         `json:"dst,omitempty"`
	Via     string         `json:"via,omitempty"`
	Pattern string         `json:"pattern,omitempty"`
}

// Essential returns c with only the two fields that its type gives meaning to.
// A constraint of an unknown type is returned whole.
func (c Constraint) Essential() Constraint {
	switch c.Type {
	case ForbiddenEdge, ValidationChain:
		c.Via, c.Pattern = "", ""
	case InterfaceOnly:
		c.Src, c.Pattern = "", ""
	case KeepsConvention, ServesPurpose:
		c.Dst, c.Via = "", ""
	}
	return c
}

// Invariant is a rule that holds in the code and that a test, check or note
// there says must hold.
type Invariant struct {
	ID              string        `json:"id"`
	Type            InvariantType `json:"type"`
	Description     string        `json:"description"`
	Structured      *Constraint   `json:"structured"`
	InvolvedModules []string      `json:"involved_modules"`
	Rationale       string        `json:"rationale"`
	EvidenceTypes   []string      `json:"evidence_types"`
	// EvidenceFiles are the files of Evidence, which is all that the reference's format holds.
	EvidenceFiles []string   `json:"evidence_locations"`
	Evidence      []Location `json:"evidence,omitempty"`
}
