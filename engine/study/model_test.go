//go:build !js

package study_test

import (
	"net/http/httptest"
	"testing"

	"tocs/engine/agent"
	"tocs/engine/agent/model"
	"tocs/engine/codebase"
	"tocs/engine/llm"
	"tocs/engine/record"
	"tocs/engine/study"
	"tocs/internal/fakeprovider"
	"tocs/internal/nettransport"
)

func TestEveryExperimentRunsWithAModelWithinThePromisedCalls(t *testing.T) {
	for _, experiment := range study.Experiments() {
		t.Run(experiment.Name, func(t *testing.T) {
			provider := fakeprovider.New()
			server := httptest.NewServer(provider)
			defer server.Close()
			client := must(nettransport.NewClient(llm.Options{Provider: "openai", Model: "fake"}, server.URL+"/v1", "key"))

			d := study.Default(experiment.Name)
			d.Agents, d.Seeds, d.Complexity, d.Budget, d.Budgets = []string{"openai:fake"}, 1, "small", 7, []int{4, 40}
			s := must(study.New(d))
			promised := s.Calls()
			must(0, s.Run(t.Context(), study.Options{NewAgent: func(record.Setup, *codebase.Codebase) (agent.Agent, error) { return model.New(client), nil }}))

			// Only at a budget of 40 does the fake model stop early.
			if made := len(provider.Requests()); made > promised || made < promised && experiment.Name != "budget" {
				t.Errorf("%d calls were promised, and %d made", promised, made)
			}
			for _, group := range s.Report().Groups {
				if group.Means[experiment.Metrics[0].Name] == nil {
					t.Errorf("no headline: %+v", group)
				}
			}
		})
	}
}
