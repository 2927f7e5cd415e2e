package e2e

import (
	"maps"
	"strings"
	"testing"
)

type workflowStep struct{ Name, Run string }

// workflowScript gives the script of an example workflow's step, by the start of its name.
func workflowScript(file, name string) string {
	workflow := parseYAML[struct {
		Jobs map[string]struct{ Steps []workflowStep }
	}](read("../examples/workflows/" + file))
	for _, job := range workflow.Jobs {
		for _, step := range job.Steps {
			if strings.HasPrefix(step.Name, name) {
				return step.Run
			}
		}
	}
	panic(file + " has no step " + name)
}

func TestAReviewRunsTheCheckAgain(t *testing.T) {
	r := newRepository(t)
	r.program("gh", `case "$*" in
"run list --workflow rancher --event pull_request --commit abc "*) echo 41 ;;
"run watch 41 --exit-status") exit "$OUTCOME" ;;
"run rerun 41") echo again ;;
esac`)
	for _, c := range []struct{ head, state, outcome, want string }{
		{"abc", "approved", "1", "again\n"}, {"abc", "dismissed", "0", "again\n"}, {"abc", "changes_requested", "0", "again\n"},
		{"abc", "approved", "0", ""}, {"unchecked", "approved", "1", ""},
	} {
		r.env["HEAD_SHA"], r.env["STATE"], r.env["OUTCOME"] = c.head, c.state, c.outcome
		equal(t, c.state, r.shell(workflowScript("on-review.yml", "Check the head")).exits(0).stdout, c.want)
	}
}

func TestARunTooOldToRepeatDoesNotStayGreen(t *testing.T) {
	r := newRepository(t)
	r.program("gh", `case "$*" in
"run list "*) echo 41 ;;
"run rerun 41") exit 1 ;;
"api "*) echo "$*" ;;
esac`)
	maps.Copy(r.env, with{"GH_REPO": "acme/infra", "HEAD_SHA": "abc", "STATE": "dismissed", "REQUIRED_CHECK": "cattleguard"})
	r.shell(workflowScript("on-review.yml", "Check the head")).exits(1).
		says("::error::", "Push a new commit", "repos/acme/infra/statuses/abc", "state=failure", "context=cattleguard")
}
