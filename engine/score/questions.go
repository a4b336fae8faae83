package score

import "tocs/engine/codebase"

// Quiz scores the answers to multiple-choice questions. Each accuracy is correct
// answers / questions of that kind, or nil where none was asked. A missing
// answer is wrong.
type Quiz struct {
	Constraints *float64 `json:"counterfactual_probe_accuracy"`
	Why         *float64 `json:"rationale_accuracy"`
	Questions   int      `json:"questions"`
	// Unanswered counts the questions for which no option was chosen.
	Unanswered int `json:"unanswered"`
}

// Answers scores choices, which are option indexes paired with the questions in order.
func Answers(questions []codebase.Question, choices []int) *Quiz {
	quiz := &Quiz{Questions: len(questions)}
	asked, correct := map[codebase.QuestionKind]int{}, map[codebase.QuestionKind]int{}
	for i, question := range questions {
		asked[question.Kind]++
		if i >= len(choices) || choices[i] < 0 || choices[i] >= len(question.Options) {
			quiz.Unanswered++
		} else if choices[i] == question.Correct {
			correct[question.Kind]++
		}
	}
	accuracy := func(kind codebase.QuestionKind) *float64 {
		if asked[kind] == 0 {
			return nil
		}
		return new(share(correct[kind], asked[kind]))
	}
	quiz.Constraints, quiz.Why = accuracy(codebase.ConstraintQuestion), accuracy(codebase.WhyQuestion)
	return quiz
}
