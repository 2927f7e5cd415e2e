package github

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	gogithub "github.com/google/go-github/v93/github"
	"github.com/sethvargo/go-githubactions"
)

// event is what started the run.
type event struct {
	githubactions.GitHubContext
	payload
}

type payload struct {
	Number      int                   `json:"number"`
	PullRequest *gogithub.PullRequest `json:"pull_request"`
	MergeGroup  *gogithub.MergeGroup  `json:"merge_group"`
}

func readEvent(runner *githubactions.Action) (e event, err error) {
	context, err := runner.Context()
	if context != nil {
		e.GitHubContext = *context
	}
	if err == nil {
		// It came out of JSON, so it marshals.
		encoded, _ := json.Marshal(context.Event)
		err = json.Unmarshal(encoded, &e.payload)
	}
	if e.PullRequest.GetNumber() != 0 {
		e.Number = e.PullRequest.GetNumber()
	}
	// Without its base commit, a pull request would be judged by its own configuration.
	if err == nil && (strings.HasPrefix(e.EventName, "pull_request") || e.EventName == "merge_group") && e.baseCommit() == "" {
		err = errors.New("its file is missing, or names no base commit")
	}
	if err != nil {
		return e, fmt.Errorf("cannot read the workflow's event: %w", err)
	}
	return e, nil
}

// baseCommit is the one that the event names. It is empty where the run does not review a change.
func (e event) baseCommit() string {
	if e.PullRequest != nil {
		return e.PullRequest.GetBase().GetSHA()
	}
	return e.MergeGroup.GetBaseSHA()
}

// commit is the one that people know the change by: for a pull request its head, not the test merge.
func (e event) commit() string {
	if e.PullRequest != nil {
		return e.PullRequest.GetHead().GetSHA()
	}
	return e.SHA
}

func (e event) getsNoSecrets() bool {
	fromFork := e.PullRequest != nil && !strings.EqualFold(e.PullRequest.GetHead().GetRepo().GetFullName(), e.Repository)
	return fromFork || e.Actor == "dependabot[bot]"
}

func (e event) sourceURL(commit string) string {
	if e.Repository == "" || commit == "" {
		return ""
	}
	return fmt.Sprintf("%s/%s/blob/%s", e.ServerURL, e.Repository, commit)
}

func (e event) runURL() string {
	if e.Repository == "" || e.RunID == 0 {
		return ""
	}
	return fmt.Sprintf("%s/%s/actions/runs/%d", e.ServerURL, e.Repository, e.RunID)
}
