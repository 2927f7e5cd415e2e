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

	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/source"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// noCheckout is the kind of the notice that stacks without a plan could not be looked for.
const noCheckout = "no-checkout"

// findUnplanned lists the expected root modules that the change touches, and that result has no plan of.
func (s *step) findUnplanned(ctx context.Context, work checkout, base *base, result *report.Report) (unplanned []report.Unplanned) {
	if expectsNone(s.inputs.expectedStacks) {
		return nil
	}
	checkedOut, err := localTree(ctx, work.root, work.commit)
	if err != nil {
		result.Notices = append(result.Notices, report.Notice{Kind: noCheckout, Message: "this job has no git checkout, so a changed stack that has no plan goes unnoticed; " +
			"add `actions/checkout` before this step, or set `expected-stacks: '!**'` to look for none"})
		return nil
	}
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
