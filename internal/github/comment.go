package github

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v93/github"

	"github.com/cattleguard/cattleguard/internal/report"
)

const maxCommentPages = 100

var errOutdated = errors.New("the pull request has a newer commit")

// comment keeps the pull request's comment up to date. The verdict stands whether or not it can.
func (s *step) comment(ctx context.Context, result *report.Report, style report.Style) {
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	switch err := s.post(ctx, result.Markdown(style), needsAttention(result)); {
	case errors.Is(err, errOutdated):
		s.runner.Infof("The comment is left alone: %s.", err)
	case lacksPermission(err) && s.event.getsNoSecrets():
		s.warn("the comment was not posted: %v, which forks and Dependabot do not get. The report is in the job summary.", explain(err, "pull-requests: write"))
	case err != nil:
		s.warn("the comment was not posted: %v. The report is in the job summary.", explain(err, "pull-requests: write"))
	}
}

// needsAttention is false for a result that is worth no notification. Notes say that all is well.
func needsAttention(result *report.Report) bool {
	return result.Verdict != report.Pass || result.Count(report.Warning)+len(result.Waived)+len(result.Unverified) > 0 || result.TouchesMachines() ||
		slices.ContainsFunc(result.Changes, report.Change.HasEffect) ||
		slices.ContainsFunc(result.Unjudged(), func(change report.Change) bool { return !change.OtherProvider }) ||
		slices.ContainsFunc(result.Notices, func(notice report.Notice) bool {
			return slices.Contains([]string{report.NotYetActive, report.PolicyDoubt, report.WithheldWaiver, report.NoCheckout}, notice.Kind)
		})
}

// marker starts every comment of this key. By default each job, and each step with other files,
// has a key of its own, so that one's green cannot overwrite another's red.
func (s *step) marker() string {
	key := s.inputs.commentKey
	if key == "" {
		key = fmt.Sprintf("%q", []any{s.event.Workflow, s.event.Job, s.inputs.plans, s.inputs.source, s.inputs.reports})
	}
	return fmt.Sprintf("<!-- cattleguard key=%.8x ", sha256.Sum256([]byte(key)))
}

func (s *step) post(ctx context.Context, markdown string, create bool) error {
	client, err := s.api.connect()
	if err != nil {
		return err
	}
	own, err := s.findComment(ctx, client)
	if err != nil || own == nil && !create {
		return err
	}
	if s.isOutdated(ctx, client, own) {
		return errOutdated
	}
	body := gogithub.IssueCommentRequest{Body: fmt.Sprintf("%srun=%d -->\n%s", s.marker(), s.event.RunID, markdown)}
	if own == nil {
		_, _, err = client.Issues.CreateComment(ctx, s.api.owner, s.api.repository, s.event.Number, body)
	} else {
		_, _, err = client.Issues.UpdateComment(ctx, s.api.owner, s.api.repository, own.GetID(), body)
	}
	return err
}

// findComment goes by the author too, since anyone can copy a marker.
func (s *step) findComment(ctx context.Context, client *gogithub.Client) (*gogithub.IssueComment, error) {
	login, options := "", &gogithub.IssueListCommentsOptions{ListOptions: gogithub.ListOptions{PerPage: 100}}
	marker := s.marker()
	for range maxCommentPages {
		comments, response, err := client.Issues.ListComments(ctx, s.api.owner, s.api.repository, s.event.Number, options)
		if err != nil {
			return nil, err
		}
		for _, comment := range comments {
			if !strings.HasPrefix(comment.GetBody(), marker) {
				continue
			}
			if login == "" {
				login = s.api.login(ctx, client)
			}
			if author := comment.GetUser().GetLogin(); author == login || author == login+"[bot]" {
				return comment, nil
			}
		}
		if options.Page = response.NextPage; options.Page == 0 {
			return nil, nil
		}
	}
	return nil, fmt.Errorf("the pull request has more than %d pages of comments", maxCommentPages)
}

// isOutdated is true for a slow or repeated run on a commit that is no longer the head.
func (s *step) isOutdated(ctx context.Context, client *gogithub.Client, own *gogithub.IssueComment) bool {
	current, _, _ := client.PullRequests.Get(ctx, s.api.owner, s.api.repository, s.event.Number)
	if head := current.GetHead().GetSHA(); head != "" {
		return head != s.event.commit()
	}
	var lastRun int64
	_, err := fmt.Sscanf(strings.TrimPrefix(own.GetBody(), s.marker()), "run=%d", &lastRun)
	return err == nil && lastRun > s.event.RunID
}
