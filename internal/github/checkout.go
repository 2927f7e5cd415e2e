package github

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/source"
)

var commitID = regexp.MustCompile(`^[0-9a-f]{40,64}$`)

// checkout is the work tree of the repository under review. It is empty in a job that has none.
type checkout struct{ root, commit string }

func (s *step) findCheckout(ctx context.Context, plans []report.Plan) checkout {
	dirs := []string{s.event.Workspace, s.inputs.source}
	for _, p := range plans {
		dirs = append(dirs, filepath.Dir(p.File))
	}
	for _, dir := range dirs {
		root := source.RepositoryRoot(dir)
		if commit := gitLine(ctx, root, "rev-parse", "HEAD"); commitID.MatchString(commit) && s.isReviewed(ctx, root) {
			return checkout{root, commit}
		}
	}
	return checkout{}
}

// isReviewed is false only for a work tree that git shows to be another repository's.
func (s *step) isReviewed(ctx context.Context, root string) bool {
	e := s.event
	return root == source.RepositoryRoot(e.Workspace) || slices.Contains([]string{"", e.SHA, e.commit()}, gitLine(ctx, root, "rev-parse", "HEAD")) ||
		strings.HasSuffix(strings.TrimSuffix(strings.ToLower(gitLine(ctx, root, "remote", "get-url", "origin")), ".git"), strings.ToLower(e.Repository))
}

// baseCommit is the first parent of a pull request's test merge, since the event's own base can lag behind it.
func (s *step) baseCommit(ctx context.Context) string {
	e := s.event
	if e.PullRequest == nil || e.SHA == "" || e.SHA == e.commit() {
		return e.baseCommit()
	}
	parents, err := s.parents(ctx, e.SHA)
	if err != nil {
		s.runner.Infof("The merge commit could not be read, so the base is the one that the event names.")
	}
	if len(parents) == 2 && parents[1] == e.commit() {
		return parents[0]
	}
	return e.baseCommit()
}

func (s *step) parents(ctx context.Context, commit string) (parents []string, err error) {
	// The object names its parents even in a shallow checkout, where rev-parse hides them.
	if object, err := git(ctx, s.event.Workspace, "cat-file", "commit", "--end-of-options", commit); err == nil {
		header, _, _ := strings.Cut(string(object), "\n\n")
		for line := range strings.SplitSeq(header, "\n") {
			if parent, is := strings.CutPrefix(line, "parent "); is {
				parents = append(parents, parent)
			}
		}
		return parents, nil
	}
	client, err := s.api.connect()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	found, _, err := client.Git.GetCommit(ctx, s.api.owner, s.api.repository, commit)
	if err != nil {
		return nil, err
	}
	for _, parent := range found.Parents {
		parents = append(parents, parent.GetSHA())
	}
	return parents, nil
}

// sourceCommit is the one that the report's lines were counted in.
func (s *step) sourceCommit(result *report.Report) string {
	if len(result.Plans) > 0 && commitID.MatchString(result.Plans[0].Commit) {
		return result.Plans[0].Commit
	}
	return s.event.SHA
}
