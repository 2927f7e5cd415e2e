package e2e

import (
	"net/http"
	"strings"
	"testing"
)

const (
	rancherRoot = "provider \"rancher2\" {}\nmodule \"apps\" { source = \"../../modules/apps\" }\nlocals { values = file(\"${path.module}/values.yaml\") }\n"
	noPlan      = "changes a stack that has no plan here"
)

// fleetJob has a plan of envs/prod, and none of envs/edge.
func fleetJob(t *testing.T) *job {
	j := newJob(t)
	j.stack("envs/prod", "v2-flag-noise").write("envs/edge/main.tf", rancherRoot).write("envs/dns/main.tf", `provider "aws" {}`)
	j.write("modules/apps/main.tf", `module "ns" { source = "../ns" }`).write("modules/ns/main.tf", `resource "rancher2_namespace" "a" {}`)
	j.base = j.write("modules/unused/main.tf", `resource "rancher2_namespace" "a" {}`).commit()
	return j
}

func TestAChangedStackNeedsAPlan(t *testing.T) {
	for file, needed := range map[string]bool{
		"envs/edge/more.tf": true, "envs/edge/vars/eu.tfvars": true, "envs/edge/values.yaml": true, "modules/ns/more.tf": true,
		"envs/edge/README.md": false, "envs/dns/more.tf": false, "modules/unused/more.tf": false, "envs/prod/more.tf": false, "values.yaml": false,
	} {
		t.Run(file, func(t *testing.T) {
			j := fleetJob(t)
			j.write(file, "# Changed\n")
			if j.push(); !needed {
				j.action(with{"strict": "true"}).exits(0).lacks(noPlan)
				return
			}
			j.action(nil).exits(0).says("::notice file=envs/edge/main.tf,", noPlan)
			contains(t, j.comment(), "passed, with gaps", "stack envs/edge")
			j.action(with{"strict": "true"}).exits(2)
			j.action(with{"strict": "true", "expected-stacks": "envs/**\n!envs/edge"}).exits(0)
		})
	}
}

func TestAPlanThatAStepWasNotGivenIsAnothers(t *testing.T) {
	j := fleetJob(t)
	j.write("envs/edge/more.tf", "").write("envs/edge/plan.json", planOf("v2-flag-noise"))
	j.push().action(with{"plans": "envs/prod"}).exits(0).lacks(noPlan)
	j.action(with{"plans": "envs/prod", "expected-stacks": "envs/*"}).exits(0).says(noPlan)
	j.action(with{"plans": "envs/prod", "strict": "true"}).exits(2).says(noPlan)
}

func TestAMatrixLeavesMissingPlansToItsMerge(t *testing.T) {
	j := fleetJob(t)
	j.stack("envs/dev", "v2-flag-noise").write("envs/prod/more.tf", "").write("envs/edge/more.tf", "")
	j.push().matrixJobs = 3
	check := func(stack string) {
		j.action(with{"plans": "envs/" + stack, "strict": "true", "comment": "false", "report-dir": "reports/" + stack}).exits(0).lacks(noPlan)
	}
	merge := with{"plans": "", "reports": "reports/*/report.json"}
	check("prod")
	check("dev")
	j.action(merge).exits(2).says(noPlan, "stack envs/edge  envs/edge/main.tf:1", "1 advisory check")
	j.write("envs/edge/plan.json", planOf("v2-flag-noise"))
	check("edge")
	j.action(merge).exits(0).lacks(noPlan)
}

func (j *job) dropCheckout() {
	j.shell("rm -rf .git envs/edge").exits(0)
}

func TestTheMergeOfAMatrixNeedsNoCheckout(t *testing.T) {
	j := fleetJob(t)
	j.write("envs/edge/more.tf", "")
	j.push().matrixJobs = 2
	j.action(with{"strict": "true", "comment": "false", "report-dir": "reports"}).exits(0)
	j.dropCheckout()
	j.matrixJobs = 0
	j.action(with{"plans": "", "reports": "reports/report.json"}).exits(2).says(noPlan, "stack envs/edge").lacks("no git checkout")
}

func TestAJobWithoutACheckoutSaysSo(t *testing.T) {
	const notice = "this job has no git checkout"
	j := fleetJob(t)
	j.push().dropCheckout()
	j.action(with{"expected-stacks": "!**"}).exits(0).lacks(notice)
	equal(t, "comments", len(j.github.comments), 0)
	j.action(with{"report-dir": "reports"}).exits(0).says(notice)
	contains(t, j.comment(), notice)
	contains(t, j.action(with{"plans": "", "reports": "reports/report.json"}).summary, notice)
}

func TestAnUnreadableBaseLeavesStacksInDoubt(t *testing.T) {
	j := fleetJob(t)
	j.base = strings.Repeat("b", 40)
	j.push().env["GITHUB_SHA"] = j.commit()
	j.action(with{"strict": "true"}).exits(2).says("cannot tell whether this pull request changes", "contents: read")
}

// mergeWith does as GitHub does once the base has moved on: the checkout is a test merge, and the event has the old base.
func (j *job) mergeWith(files with) (newBase string) {
	j.git("checkout", "--quiet", j.base)
	for name, content := range files {
		j.write(name, content)
	}
	newBase = j.commit()
	j.git("merge", "--quiet", "--no-ff", "--message", "Merge", j.github.head)
	j.env["GITHUB_SHA"] = j.git("rev-parse", "HEAD")
	return newBase
}

func TestWhatTheBaseGainedIsNotThePullRequests(t *testing.T) {
	j := fleetJob(t)
	j.stack("envs/prod", "cluster-removed")
	newBase := j.push().mergeWith(with{".cattleguard.yaml": wideWaiver, "envs/edge/more.tf": ""})
	j.action(with{"report-dir": "reports"}).exits(0).lacks("once merged", noPlan)
	link := "/blob/" + j.env["GITHUB_SHA"] + "/envs/prod/main.tf#L"
	contains(t, j.comment(), link, j.github.head[:7])

	j.git("checkout", "--quiet", j.github.head)
	j.base = newBase
	j.event = j.pullRequestFrom("acme/infra")
	j.action(nil).exits(0).lacks(noPlan)
	contains(t, j.comment(), "/blob/"+j.github.head+"/envs/prod/main.tf#L")
	contains(t, j.action(with{"plans": "", "reports": "reports/report.json"}).summary, link)
}

func TestAShallowCheckoutOfTheHeadAsksGitHubForItsBase(t *testing.T) {
	j := fleetJob(t)
	start, newBase, merge := j.base, strings.Repeat("b", 40), strings.Repeat("c", 40)
	j.stack("envs/prod", "cluster-removed")
	j.push().env["GITHUB_SHA"] = merge
	j.github.baseFiles = with{".cattleguard.yaml": wideWaiver}
	j.github.refuse = func(w http.ResponseWriter, r *http.Request) bool {
		answer := map[string]object{
			"git/commits/" + merge:                       {"parents": []object{{"sha": newBase}, {"sha": j.github.head}}},
			"compare/" + newBase + "..." + j.github.head: {"merge_base_commit": object{"sha": start}},
		}[strings.TrimPrefix(r.URL.Path, "/api/v3/repos/acme/infra/")]
		if answer != nil {
			reply(w, 200, answer)
		}
		return answer != nil
	}
	j.action(with{"strict": "true"}).exits(0).says("1 waived").lacks("has no plan")
	j.write("envs/edge/more.tf", "")
	j.push().env["GITHUB_SHA"] = merge
	j.action(with{"strict": "true"}).exits(2).says(noPlan).lacks("cannot tell")
}
