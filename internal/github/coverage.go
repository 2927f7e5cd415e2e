package github

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	gogithub "github.com/google/go-github/v93/github"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/source"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// inspect gives the checkout's commit, and the stacks that the change touches and that have no plan.
func (s *step) inspect(ctx context.Context, base *base, plans []report.Plan) check.Checkout {
	work := s.findCheckout(ctx, plans)
	found := check.Checkout{Commit: work.commit}
	if base.commit == "" || expectsNone(s.inputs.expectedStacks) {
		return found
	}
	if checkedOut, err := localTree(ctx, work.root, work.commit); err == nil {
		found.Unplanned = s.findUnplanned(ctx, work, checkedOut, base, &report.Report{Plans: plans})
	} else {
		found.Notices = []report.Notice{{Kind: report.NoCheckout, Message: "this job has no git checkout, so a changed stack that has no plan goes unnoticed; " +
			"add `actions/checkout` before this step, or set `expected-stacks: '!**'` to look for none"}}
	}
	return found
}

// findUnplanned lists the expected root modules that the change touches, and that result has no plan of.
func (s *step) findUnplanned(ctx context.Context, work checkout, checkedOut tree, base *base, result *report.Report) (unplanned []report.Unplanned) {
	roots := slices.DeleteFunc(source.Roots(work.root, slices.Collect(maps.Keys(checkedOut.blobs))), func(root source.Root) bool {
		return result.HasPlanOf(root.Stack) || !isExpected(root.Stack, s.inputs.expectedStacks) || s.leavesToOtherStep(filepath.Join(work.root, root.Stack))
	})
	if len(roots) == 0 {
		return nil
	}
	before, err := s.startOf(ctx, work, base)
	changed := checkedOut.differences(before)
	for _, root := range roots {
		found := report.Unplanned{Stack: root.Stack, Location: report.Location{File: root.MainFile, Line: 1}, Blocking: s.inputs.gate.Strict}
		if err != nil {
			found.Doubt = s.withoutToken(err.Error())
		}
		if err != nil || slices.ContainsFunc(changed, root.Reads) {
			unplanned = append(unplanned, found)
		}
	}
	return unplanned
}

// leavesToOtherStep keeps a job with a step for each stack quiet, unless it has asked for more.
func (s *step) leavesToOtherStep(dir string) bool {
	return !s.inputs.gate.Strict && len(s.inputs.expectedStacks) == 0 && stack.HoldsPlan(dir)
}

func expectsNone(globs []string) bool {
	return len(globs) > 0 && globs[len(globs)-1] == "!**"
}

// isExpected goes by the last glob that matches. One that starts with ! leaves stacks out.
func isExpected(name string, globs []string) bool {
	expected := len(globs) == 0 || strings.HasPrefix(globs[0], "!")
	for _, glob := range globs {
		if pattern, negated := strings.CutPrefix(glob, "!"); doublestar.MatchUnvalidated(path.Clean(pattern), name) {
			expected = !negated
		}
	}
	return expected
}

// startOf gives the files that the checkout differs from by the change alone. A checkout of the
// head lacks what the base has gained since, so there it is the commit that both have.
func (s *step) startOf(ctx context.Context, work checkout, base *base) (tree, error) {
	start := base.commit
	if s.event.PullRequest != nil && work.commit == s.event.commit() {
		var err error
		if start, err = s.mergeBase(ctx, work, start); err != nil {
			return tree{}, err
		}
	}
	if start == base.commit {
		return base.files(work.root)
	}
	return s.tree(ctx, work.root, start)
}

func (s *step) mergeBase(ctx context.Context, work checkout, base string) (string, error) {
	if common := gitLine(ctx, work.root, "merge-base", "--end-of-options", base, work.commit); common != "" {
		return common, nil
	}
	client, err := s.api.connect()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	comparison, _, err := client.Repositories.CompareCommits(ctx, s.api.owner, s.api.repository, base, work.commit, &gogithub.ListOptions{PerPage: 1})
	return comparison.GetMergeBaseCommit().GetSHA(), explain(err, "contents: read")
}
