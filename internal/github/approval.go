package github

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	gogithub "github.com/google/go-github/v93/github"

	"github.com/cattleguard/cattleguard/internal/config"
)

// reviews is who has approved a pull request's head commit.
type reviews struct {
	head string
	// current approved the head, and earlier another commit. Neither has the author. That is by GitHub's
	// word, which has been seen to move an approval to the new head after a rebase.
	current, earlier []string
}

// approval asks GitHub only once a waiver needs it, and then once for each thing.
func (s *step) approval(ctx context.Context) config.Approval {
	read := sync.OnceValues(func() (reviews, error) { return s.readReviews(ctx) })
	members := cached(func(team string) ([]string, error) { return s.api.teamMembers(ctx, team) })
	return func(approvers []string) (string, error) {
		given, err := read()
		if err != nil {
			return "", fmt.Errorf("the reviews cannot be read: %w", err)
		}
		var unread []string
		for _, login := range given.current {
			for _, approver := range approvers {
				logins := []string{approver}
				if strings.Contains(approver, "/") {
					if logins, err = members(approver); err != nil {
						unread = append(unread, fmt.Sprintf("the team %s cannot be read: %v", approver, err))
					}
				}
				if hasLogin(logins, login) {
					return login, nil
				}
			}
		}
		slices.Sort(unread)
		return "", errors.New(strings.Join(append([]string{given.lacking(approvers)}, slices.Compact(unread)...), "; "))
	}
}

func hasLogin(logins []string, login string) bool {
	return slices.ContainsFunc(logins, func(other string) bool { return strings.EqualFold(other, login) })
}

func (r reviews) lacking(approvers []string) string {
	lack := fmt.Sprintf("commit %.7s needs the approval of %s, from someone other than the author", r.head, strings.Join(approvers, " or "))
	if len(r.earlier) > 0 {
		lack += "; " + strings.Join(r.earlier, " and ") + " approved another commit"
	}
	return lack
}

func (s *step) readReviews(ctx context.Context) (reviews, error) {
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	client, err := s.api.connect()
	if err != nil {
		return reviews{}, err
	}
	pull, err := s.pullRequest(ctx, client)
	if err != nil {
		return reviews{}, err
	}
	author, given := pull.GetUser().GetLogin(), reviews{head: pull.GetHead().GetSHA()}
	if author == "" || given.head == "" {
		return reviews{}, errors.New("GitHub does not name the pull request's author and head commit")
	}
	// They come oldest first. As on GitHub's page, a mere comment leaves a reviewer's verdict standing.
	latest := map[string]*gogithub.PullRequestReview{}
	for review, err := range client.PullRequests.ListReviewsIter(ctx, s.api.owner, s.api.repository, pull.GetNumber(), &gogithub.ListOptions{PerPage: 100}) {
		if err != nil {
			return reviews{}, explain(err, "pull-requests: read")
		}
		if state := review.GetState(); state != "COMMENTED" && state != "PENDING" {
			latest[review.GetUser().GetLogin()] = review
		}
	}
	for _, login := range slices.Sorted(maps.Keys(latest)) {
		switch review := latest[login]; {
		case review.GetState() != "APPROVED" || login == "" || strings.EqualFold(login, author):
		case review.GetCommitID() == given.head:
			given.current = append(given.current, login)
		default:
			given.earlier = append(given.earlier, login)
		}
	}
	return given, nil
}

// A merge queue's event names its pull request only in the branch, gh-readonly-queue/BASE/pr-NUMBER-COMMIT.
var queuedBranch = regexp.MustCompile(`/pr-(\d+)-[0-9a-f]+$`)

func (s *step) pullRequest(ctx context.Context, client *gogithub.Client) (*gogithub.PullRequest, error) {
	if s.event.PullRequest != nil {
		return s.event.PullRequest, nil
	}
	found := queuedBranch.FindStringSubmatch(s.event.MergeGroup.GetHeadRef())
	if found == nil {
		return nil, errors.New("the merge queue's branch names no pull request")
	}
	number, _ := strconv.Atoi(found[1])
	pull, _, err := client.PullRequests.Get(ctx, s.api.owner, s.api.repository, number)
	return pull, explain(err, "pull-requests: read")
}

// teamMembers lists the team, since asking after one member gives 404 for a stranger and for a weak token alike.
func (a *api) teamMembers(ctx context.Context, team string) (logins []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	client, err := a.connect()
	if err != nil {
		return nil, err
	}
	organization, slug, _ := strings.Cut(team, "/")
	options := &gogithub.TeamListTeamMembersOptions{ListOptions: gogithub.ListOptions{PerPage: 100}}
	for member, err := range client.Teams.ListTeamMembersBySlugIter(ctx, organization, slug, options) {
		if lacksPermission(err) {
			return nil, fmt.Errorf("%w; check its name, and set github-token to one that may read the organization's members, as a job's own may not", answerOf(err))
		} else if err != nil {
			return nil, answerOf(err)
		}
		logins = append(logins, member.GetLogin())
	}
	return logins, nil
}
