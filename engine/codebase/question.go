package codebase

// QuestionKind says what a question tests.
type QuestionKind string

// The two kinds of question.
const (
	ConstraintQuestion QuestionKind = "constraint" // which change breaks an invariant?
	WhyQuestion        QuestionKind = "why"        // why was this designed so?
)

// Prompt is the part of a question that an agent is shown.
type Prompt struct {
	Kind    QuestionKind `json:"kind"`
	Text    string       `json:"text"`
	Options []string     `json:"options"`
}

// Question is a multiple-choice question whose answer follows from the code.
type Question struct {
	Prompt
	// Correct is the index of the right option, from 0.
	Correct  int        `json:"correct"`
	Evidence []Location `json:"evidence,omitempty"`
}
