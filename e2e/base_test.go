package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	wideWaiver = "waivers:\n  - rule: cluster-destroyed\n    reason: Clusters come and go here\n"
	denyAll    = "package main\n\ndeny contains \"the team says no\" if input.format_version\n"
	denyNone   = "package main\n\ndeny contains \"never\" if input.nothing\n"
)

// eachBase runs a test with the base commit in the checkout, and with a shallow checkout that lacks it.
func eachBase(t *testing.T, files with, test func(t *testing.T, j *job)) {
	for _, depth := range []string{"full", "shallow"} {
		t.Run(depth, func(t *testing.T) {
			j := newJob(t)
			for name, content := range files {
				j.write(name, content)
			}
			if j.base = j.commit(); depth == "shallow" {
				j.base, j.github.baseFiles = strings.Repeat("b", 40), files
			}
			test(t, j)
		})
	}
}

func TestAPullRequestCannotWaiveItselfUnseen(t *testing.T) {
	eachBase(t, with{"README.md": ""}, func(t *testing.T, j *job) {
		j.stack("envs/prod", "cluster-removed")
		for _, config := range []string{wideWaiver, "severities:\n  cluster-destroyed: off\n"} {
			j.write("envs/prod/.cattleguard.yaml", config)
			j.push().action(nil).exits(1)
			contains(t, j.comment(), "blocked", "take effect once merged")
		}

		_, offered, _ := strings.Cut(j.comment(), "```yaml\n")
		offered, _, _ = strings.Cut(offered, "```")
		j.write("envs/prod/.cattleguard.yaml", strings.Replace(offered, "Say here why this is intended", "Retired on Friday", 1))
		got := j.push().action(nil)
		got.exits(0).says("::warning file=envs/prod/.cattleguard.yaml,line=2,")
		equal(t, "waived", got.outputs["waived"], "1")
		_, firstSection, _ := strings.Cut(j.comment(), "### ")
		if !strings.HasPrefix(firstSection, "✋ Waived by this pull request") {
			t.Errorf("the added waiver does not head the report:\n%s", j.comment())
		}
		contains(t, j.comment(), "Retired on Friday", "Destroys cluster")
	})
}

func TestTheBaseCommitsWaiversCount(t *testing.T) {
	eachBase(t, with{".cattleguard.yaml": wideWaiver}, func(t *testing.T, j *job) {
		j.stack("envs/prod", "cluster-removed")
		j.push().action(nil).exits(0)
		contains(t, j.comment(), "1 waived", "Clusters come and go here")
		lacks(t, j.comment(), "by this pull request")

		j.write(".cattleguard.yaml", "waiver: []\n")
		j.push().action(nil).exits(2).says(`did you mean "waivers"`)
	})
}

func TestTheBaseCommitsPoliciesRun(t *testing.T) {
	eachBase(t, with{"policy/team.rego": denyAll}, func(_ *testing.T, j *job) {
		j.stack("envs/prod", "pool-grown")
		j.push().action(with{"policies": "policy"}).exits(1).lacks("once merged")
		j.write("policy/team.rego", denyNone)
		j.push().action(with{"policies": "policy"}).exits(1).says("the team says no", "once merged")
		j.git("rm", "-r", "--quiet", "policy")
		j.push().action(with{"policies": "policy"}).exits(1).says("the team says no")
		j.write("policy/team.rego", "package main\ndeny contains")
		j.push().action(with{"policies": "policy"}).exits(2).says("policy/team.rego")
	})
}

func TestPoliciesThatThePullRequestDidNotWriteRun(t *testing.T) {
	eachBase(t, with{"README.md": ""}, func(t *testing.T, j *job) {
		j.stack("envs/prod", "pool-grown").write("added/team.rego", denyAll)
		j.push().action(with{"policies": "added"}).exits(0).says("once merged")

		j.write("downloaded/team.rego", denyAll)
		j.action(with{"policies": "downloaded"}).exits(1)

		other := &repository{t: t, dir: filepath.Join(j.dir, "shared"), env: j.env}
		other.write("policy/team.rego", denyAll).commit()
		j.action(with{"policies": "shared/policy"}).exits(1)
	})
}

func TestAnUnreadableBaseCommit(t *testing.T) {
	j := newJob(t)
	j.base = strings.Repeat("b", 40)
	j.stack("envs/prod", "cluster-removed")
	j.push().action(nil).exits(1)
	j.write(".cattleguard.yaml", wideWaiver)
	j.push().action(nil).exits(2).says("contents: read", "fetch-depth: 0")
}

func TestACheckoutInAFolderIsStillUnderReview(t *testing.T) {
	j := newJob(t)
	j.github.baseFiles = with{}
	j.push()
	checkout := &repository{t: t, dir: filepath.Join(j.dir, "infra"), env: j.env}
	checkout.stack("prod", "cluster-removed").write(".cattleguard.yaml", wideWaiver).commit()
	checkout.git("remote", "add", "origin", "https://github.example.test/acme/infra")
	j.action(with{"plans": "infra/prod"}).exits(1).says("once merged")
}
