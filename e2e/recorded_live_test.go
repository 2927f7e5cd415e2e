package e2e

import (
	"maps"
	"net/http"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/scenario"
)

// TestRecordedApplies holds today's reports against what real applies did. docs/contributing/live.md says how to record them again.
func TestRecordedApplies(t *testing.T) {
	recordings := must(recording.Load(".."))
	if len(recordings) == 0 {
		t.Fatal("there are no recordings in " + recording.Folder)
	}
	for _, run := range recordings {
		t.Run(run.Scenario+"."+string(run.Variant), func(t *testing.T) {
			t.Parallel()
			s := must(scenario.Load("..", run.Scenario, run.RunName))
			disagreements := s.Applied(run.Variant).Judge(replayCheck(t, run.Applied), run.Outcome)
			if run.Unfixed != nil {
				unfixed := replayCheck(t, *run.Unfixed)
				disagreements = append(disagreements, s.JudgeReport(unfixed)...)
				if paste, err := s.Fix.From(unfixed); err != nil || !paste.Equal(run.Paste) {
					t.Errorf("the fix is now %q, but %q is what was pasted and applied; record the scenario again", paste, run.Paste)
				}
			}
			for _, disagreement := range disagreements {
				t.Error(disagreement)
			}
		})
	}
}

func replayCheck(t *testing.T, check recording.Check) scenario.Report {
	t.Helper()
	r := newRepository(t).write("plan.json", string(check.Plan))
	for name, content := range check.Files {
		r.write(name, content)
	}
	server := ranchertest.Start(t, ranchertest.Lists{})
	server.Override("/", func(w http.ResponseWriter, request *http.Request) {
		if _, recorded := check.AnswerTo(request); !recorded {
			t.Logf("%s was not recorded; record the scenarios again", request.URL.RequestURI())
		}
		check.ServeHTTP(w, request)
	})
	maps.Copy(r.env, server.Env())
	return must(scenario.ParseReport([]byte(r.run("check", "--format", "json", "plan.json").stdout)))
}
