//go:build act

package e2e

import (
	"maps"
	"os"
	"strings"
	"testing"
)

func TestUnderActAPullRequestIsBlockedUntilItIsWaived(t *testing.T) {
	h := newHosted(t, example("pull-request.yml"))
	got, done := h.plans(".", "cluster-removed").review()
	got.exits(1).says("::error file=main.tf,")
	contains(t, h.comment(), "❌ cattleguard: blocked")
	equal(t, "a run with an empty cache", done, "build\n")

	_, offered, _ := strings.Cut(h.comment(), "```yaml\n")
	offered, _, _ = strings.Cut(offered, "```")
	h.write(".cattleguard.yaml", strings.Replace(offered, "Say here why this is intended", "Replaced", 1))
	got, done = h.review()
	got.exits(0)
	contains(t, h.comment(), "1 waived", "Replaced")
	equal(t, "a run after a failed one", done, "")

	h.shell("rm planned").exits(0)
	got, _ = h.review()
	got.exits(1)
	contains(t, h.comment(), "could not check")
}

func TestUnderActTheActionHandsOnEveryOutput(t *testing.T) {
	h := newHosted(t, `on: pull_request
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - id: check
        uses: OWNER/cattleguard@main
        with: {plans: planned, offline: true}
      - run: echo "$OUTPUTS" > "$STAND_INS/outputs.json"
        env:
          OUTPUTS: ${{ toJSON(steps.check.outputs) }}
`)
	got, _ := h.plans(".", "pool-removed").review()
	got.exits(0)
	outputs, direct := parseYAML[with](h.outside.read("outputs.json")), h.action(with{"plans": "planned", "offline": "true"}).outputs
	equal(t, "the number of outputs", len(outputs), len(direct))
	for name, want := range direct {
		// Each run has a folder of its own for the reports.
		if _, file, isPath := strings.Cut(want, "/report."); isPath {
			contains(t, outputs[name], "/report."+file)
		} else {
			equal(t, name, outputs[name], want)
		}
	}
}

func TestUnderActOnlyWhatWasReviewedIsApplied(t *testing.T) {
	h := newHosted(t, example("check-and-apply.yml"))
	got, done := h.plans(".", "pool-grown").review()
	got.exits(0)
	lacks(t, done, "apply")

	got, done = h.merge()
	got.exits(0)
	equal(t, "the reviewed plan", done, "apply .\n")

	got, done = h.plans(".", "pool-removed").merge()
	got.exits(1).says("not-reviewed")
	equal(t, "another plan", done, "")

	h.env["MERGED"] = ""
	got, done = h.plans(".", "pool-grown").merge()
	got.exits(1).says("no pull request")
	equal(t, "a direct push", done, "")
}

func newMonorepo(t *testing.T) *hosted {
	// act's table of local actions has no lock, so its jobs must not run side by side.
	workflow := strings.Replace(example("monorepo.yml"), "strategy:\n", "strategy:\n      max-parallel: 1\n", 1)
	return newHosted(t, workflow).plans("envs/dev", "v2-flag-noise").plans("envs/staging", "project-delete-empty").plans("envs/prod", "pool-grown")
}

func TestUnderActAMonorepoAppliesWhatWasReviewed(t *testing.T) {
	h := newMonorepo(t)
	got, done := h.review()
	got.exits(0)
	contains(t, h.comment(), "3 plans checked")
	lacks(t, done, "apply")
	for _, stack := range []string{"dev", "staging", "prod"} {
		h.outside.exec("gpg", "--batch", "--no-autostart", "--passphrase", "guessed", "--decrypt", "artifacts/1/plan-"+stack+"/"+stack+".gpg").exits(2).says("AES256", "decryption failed")
	}
	equal(t, "artifacts", len(must(os.ReadDir(h.outside.dir+"/artifacts/1"))), 4)

	got, done = h.merge()
	got.exits(0)
	equal(t, "the reviewed plans", done, "apply ./envs/dev\napply ./envs/staging\napply ./envs/prod\n")

	got, done = h.plans("envs/prod", "pool-removed").merge()
	got.exits(1).says("not-reviewed")
	equal(t, "plans of which one was not reviewed", done, "")
}

func TestUnderActAMonorepoIsJudgedAsAWhole(t *testing.T) {
	h := newMonorepo(t)
	h.plans("envs/dev", "pool-grown").review()
	contains(t, h.comment(), "managed-twice")

	h.shell("rm envs/dev/planned").exits(0)
	got, _ := h.review()
	got.exits(1).says("A stack could not be planned")
	contains(t, h.comment(), "could not check")

	delete(h.secrets, "PLAN_PASSPHRASE")
	got, _ = h.review()
	got.exits(1).says("PLAN_PASSPHRASE is not set")
	h.outside.exec("test", "-e", "artifacts/3").exits(1)
}

func TestUnderActAReviewRunsTheCheckAgain(t *testing.T) {
	h := newHosted(t, example("on-review.yml"))
	h.push()
	for name, c := range map[string]struct {
		state, from string
		env         with
		code        int
		want        string
	}{
		"an approval":              {"approved", "acme/infra", with{"OUTCOME": "1"}, 0, "rerun\n"},
		"a dismissal":              {"dismissed", "acme/infra", nil, 0, "rerun\n"},
		"a request for changes":    {"changes_requested", "acme/infra", nil, 0, "rerun\n"},
		"an approval after a pass": {"approved", "acme/infra", nil, 0, ""},
		"a remark":                 {"commented", "acme/infra", nil, 0, ""},
		"a fork":                   {"dismissed", "someone/infra", nil, 0, ""},
		"a head with no run":       {"dismissed", "acme/infra", with{"CHECKED": "other"}, 0, ""},
		"a run that is too old": {"dismissed", "acme/infra", with{"TOO_OLD": "true"}, 1, "api repos/acme/infra/statuses/" + h.github.head +
			" --silent -f state=failure -f context=cattleguard -f description=The check cannot run again for this review. Push a new commit.\n"},
	} {
		maps.Copy(h.env, with{"CHECKED": h.github.head, "OUTCOME": "0", "TOO_OLD": ""})
		maps.Copy(h.env, c.env)
		h.event = h.pullRequestFrom(c.from)
		h.event["review"] = object{"state": c.state}
		got, done := h.act("pull_request_review")
		got.exits(c.code)
		equal(t, name, done, c.want)
	}
}
