package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestActionThroughAPullRequest(t *testing.T) {
	j := newJob(t)

	j.stack("envs/prod", "rev-drop-used")
	first := j.push().action(nil)
	first.exits(1).says("::error file=envs/prod/main.tf,line=", "title=cattleguard%3A revision-in-use::")
	equal(t, "verdict", first.outputs["verdict"], "fail")
	equal(t, "errors", first.outputs["errors"], "1")
	contains(t, j.comment(), "❌ cattleguard: blocked", "422", "rev-drop-used-prod", "**Fix:**", "planned 20", "read 20",
		"https://github.example.test/acme/infra/blob/"+j.github.head+"/envs/prod/main.tf#L", "/actions/runs/101")
	contains(t, j.comment(), strings.TrimSpace(first.summary))
	for format, piece := range map[string]string{"json": `"verdict": "fail"`, "markdown": "blocked", "sarif": `"ruleId"`, "junit": "<failure"} {
		contains(t, read(first.outputs[format+"-report"]), piece)
	}

	j.stack("envs/edge", "pool-removed")
	second := j.push().action(nil)
	second.exits(1).says("::warning file=envs/edge/main.tf,line=26,")
	equal(t, "warnings", second.outputs["warnings"], "1")
	contains(t, j.comment(), "1 error, 1 warning", "batch", j.github.head[:7])

	j.stack("envs/prod", "rev-append-hardened").stack("envs/edge", "pool-grown")
	fixed := j.push().action(nil)
	fixed.exits(0)
	equal(t, "verdict", fixed.outputs["verdict"], "pass")
	equal(t, "annotations", len(fixed.commands()), 0)
	contains(t, j.comment(), "✅ cattleguard: passed")
	lacks(t, j.comment(), "422", "batch")
}

func TestACleanPullRequestGetsNoComment(t *testing.T) {
	for _, name := range []string{"project-delete-empty", "v2-flag-noise"} {
		j := newJob(t)
		j.stack("envs/prod", name)
		got := j.push().action(nil)
		got.exits(0)
		contains(t, got.summary, "✅")
		equal(t, "comments", len(j.github.comments), 0)
	}
}

func TestAChangeToMachinesGetsACommentAndOutputs(t *testing.T) {
	j := newJob(t)
	j.stack("envs/prod", "pool-grown")
	got := j.push().action(nil)
	got.exits(0)
	contains(t, j.comment(), "✅", "| pool-grown | none | 3 added |")
	for output, want := range map[string]string{"machines-added": "3", "machines-removed": "0", "machines-rebuilt": "0", "machines-restarted": "0"} {
		equal(t, output, got.outputs[output], want)
	}
}

// blockedJob has a pull request that destroys a cluster.
func blockedJob(t *testing.T) *job {
	j := newJob(t)
	j.stack("envs/prod", "cluster-removed")
	return j.push()
}

func TestAFailedRunReplacesAGreenComment(t *testing.T) {
	for name, c := range map[string]struct {
		inputs with
		says   string
	}{
		"no token":     {with{"rancher-token": ""}, "rancher-token is empty"},
		"no secrets":   {with{"rancher-token": "", "rancher-url": ""}, "needs a server, a snapshot, or"},
		"no URL":       {with{"rancher-url": ""}, "rancher-url is empty"},
		"a bad input":  {with{"fail-on": "errors"}, "fail-on must be error or warning or never"},
		"a bad switch": {with{"offline": "yes please"}, "offline must be true or false"},
		"no plan":      {with{"plans": "envs/*/gone.json"}, "no file matches"},
		"no input":     {with{"plans": ""}, "give either"},
	} {
		t.Run(name, func(t *testing.T) {
			j := blockedJob(t)
			j.action(with{"comment-key": "k"}).exits(1)
			j.stack("envs/prod", "pool-grown")
			j.push().action(with{"comment-key": "k"}).exits(0)
			contains(t, j.comment(), "✅")

			c.inputs["comment-key"] = "k"
			got := j.push().action(c.inputs)
			got.exits(2).says("::error title=cattleguard%3A could not check::")
			equal(t, "verdict", got.outputs["verdict"], "incomplete")
			contains(t, j.comment(), "❌ cattleguard: could not check", c.says)
		})
	}
}

func TestARunForAnOlderCommitLeavesTheCommentAlone(t *testing.T) {
	j := newJob(t)
	j.stack("envs/prod", "pool-grown")
	older := j.push().event
	j.stack("envs/prod", "cluster-removed")
	j.push().action(nil).exits(1)
	newest := j.comment()

	j.event = older
	j.stack("envs/prod", "pool-grown")
	j.action(nil).exits(0).says("left alone")
	equal(t, "the comment", j.comment(), newest)

	// Where the head cannot be read, the order of the runs decides.
	j.github.head, j.runs = "", -10
	j.action(nil).exits(0).says("left alone")
	equal(t, "the comment", j.comment(), newest)
}

func TestTheCommentIsFoundByMarkerAndAuthorOnAnyPage(t *testing.T) {
	for _, login := range []string{botLogin, "fleet-app[bot]", "fleet-robot"} {
		j := blockedJob(t)
		j.github.login = login
		j.action(nil).exits(1)
		ours := j.comment()
		j.github.comments = nil
		j.github.add("someone-else", ours)
		j.github.add(login, "> "+ours)
		for range 230 {
			j.github.add("someone-else", "Looks fine")
		}
		j.github.add(login, ours)

		j.stack("envs/prod", "pool-grown")
		j.push().action(nil).exits(0)
		equal(t, "comments", len(j.github.comments), 233)
		equal(t, "the copy", j.github.comments[0].Body, ours)
		equal(t, "the quotation", j.github.comments[1].Body, "> "+ours)
		contains(t, j.github.comments[232].Body, "✅")
	}
}

func TestJobsAndStepsDoNotShareACommentUnlessAsked(t *testing.T) {
	j := blockedJob(t)
	j.stack("envs/edge", "v2-flag-noise")
	j.action(with{"plans": "envs/prod"}).exits(1)
	j.action(with{"plans": "envs/edge"}).exits(0)
	contains(t, j.comment(), "blocked")
	j.env["GITHUB_JOB"] = "other"
	j.action(with{"plans": "envs/prod"}).exits(1)
	equal(t, "comments", len(j.github.comments), 2)
}

func TestForksAndDependabot(t *testing.T) {
	for name, prepare := range map[string]func(*job){
		"fork":       func(j *job) { j.event = j.pullRequestFrom("someone/infra") },
		"dependabot": func(j *job) { j.env["GITHUB_ACTOR"] = "dependabot[bot]" },
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t)
			j.stack("envs/prod", "rev-drop-used")
			prepare(j.push())
			j.github.refuse = func(w http.ResponseWriter, r *http.Request) bool {
				if r.Method != http.MethodGet {
					forbid(w)
				}
				return r.Method != http.MethodGet
			}
			j.action(with{"rancher-token": ""}).exits(2).says("forks: offline", "::warning::the comment was not posted", "pull-requests: write")
			got := j.action(with{"rancher-token": "", "forks": "offline"})
			got.exits(0)
			equal(t, "verdict", got.outputs["verdict"], "incomplete")
			contains(t, got.summary, "not fully checked")
			equal(t, "requests to Rancher", len(j.rancher.Requests()), 0)
		})
	}
	t.Run("a branch is no fork", func(t *testing.T) {
		blockedJob(t).action(with{"rancher-token": "", "forks": "offline"}).exits(2).says("rancher-token is empty")
	})
}

func TestAForksCommentFailsForItsRealCause(t *testing.T) {
	for status, message := range map[int]string{500: "Server Error", 403: "Unable to create comment because issue is locked"} {
		j := blockedJob(t)
		j.event = j.pullRequestFrom("someone/infra")
		j.github.refuse = func(w http.ResponseWriter, _ *http.Request) bool {
			reply(w, status, object{"message": message})
			return true
		}
		j.action(nil).exits(1).says("::warning::the comment was not posted", message).lacks("forks", "permission")
	}
}

func TestOtherEventsAreCheckedWithoutAComment(t *testing.T) {
	j := blockedJob(t)
	for name, event := range map[string]object{"push": {"ref": "refs/heads/main"}, "merge_group": {"merge_group": object{"base_sha": j.base}}} {
		j.env["GITHUB_EVENT_NAME"], j.event = name, event
		got := j.action(nil)
		got.exits(1)
		contains(t, got.summary, "blocked")
	}
	j.env["GITHUB_EVENT_NAME"] = "pull_request"
	j.push().action(with{"comment": "false"}).exits(1)
	equal(t, "requests to GitHub", len(j.github.requests), 0)

	j.env["GITHUB_EVENT_PATH"] = "missing.json"
	j.action(nil).exits(2).says("cannot read the workflow's event")
}

func TestTheVerdictStandsWhateverGitHubAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		status, times int
		headers       with
		warning       string
	}{
		"a short rate limit": {403, 1, with{"Retry-After": "1"}, ""},
		"a passing fault":    {502, 1, nil, ""},
		"a long rate limit":  {403, 9, with{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "9999999999"}, "rate limit is used up"},
		"an outage":          {503, 9, nil, "GitHub answered 503"},
		"no permission":      {403, 9, nil, "needs the permission `pull-requests: write`"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := blockedJob(t)
			j.github.refuse = func(w http.ResponseWriter, _ *http.Request) bool {
				if c.times--; c.times >= 0 {
					for name, value := range c.headers {
						w.Header().Set(name, value)
					}
					reply(w, c.status, object{"message": "Resource not accessible by " + githubToken})
				}
				return c.times >= 0
			}
			if got := j.action(nil).exits(1); c.warning == "" {
				got.lacks("::warning")
				contains(t, j.comment(), "blocked")
			} else {
				got.says("::warning::the comment was not posted", c.warning)
			}
		})
	}
}

func TestAnUnwritableSummaryIsAWarning(t *testing.T) {
	j := blockedJob(t)
	j.env["GITHUB_STEP_SUMMARY"] = ""
	j.action(nil).exits(1).says("::warning::cannot write the job summary")
	j.action(with{"report-dir": "envs/prod/plan.json"}).exits(2).says("cannot save the reports")
}

func TestMatrixReportsMergeIntoOneComment(t *testing.T) {
	j := blockedJob(t)
	j.stack("envs/edge", "cluster-removed").stack("envs/dev", "pool-grown")
	for _, stack := range []string{"prod", "edge", "dev"} {
		j.action(with{"plans": "envs/" + stack, "comment": "false", "report-dir": "reports/" + stack})
	}
	merge := with{"plans": "", "rancher-url": "", "rancher-token": "", "reports": "reports/**/*.json", "expected-reports": "3"}
	got := j.action(merge)
	got.exits(1)
	equal(t, "errors", got.outputs["errors"], "2")
	contains(t, j.comment(), "Destroys the cluster, with all that runs on it (2)", "[envs/prod/main.tf:1]", "[envs/edge/main.tf:1]", "Oldest live state", "3 plans checked")

	merge["expected-reports"] = "4"
	j.action(merge).exits(2)
	contains(t, j.comment(), "found 3 of 4 reports")
}

// deletions is a plan that destroys a cluster under each key.
func deletions(keys ...string) string {
	var changes []object
	for i, key := range keys {
		changes = append(changes, object{
			"address": "rancher2_cluster_v2.all[" + string(must(json.Marshal(key))) + "]", "mode": "managed", "type": "rancher2_cluster_v2",
			"action_reason": "delete_because_each_key",
			"change":        object{"actions": []string{"delete"}, "before": object{"id": fmt.Sprint("fleet-default/", i), "name": key}},
		})
	}
	return string(must(json.Marshal(object{"format_version": "1.2", "resource_changes": changes})))
}

func TestOneCauseGivesOneAnnotation(t *testing.T) {
	j := newJob(t)
	j.write("envs/prod/main.tf", `resource "rancher2_cluster_v2" "all" {}`).write("envs/prod/plan.json", deletions("a", "b", "c"))
	got := j.push().action(with{"offline": "true"})
	got.exits(1).says(`Likewise: rancher2_cluster_v2.all["b"], rancher2_cluster_v2.all["c"].`)
	equal(t, "annotations of one block", len(got.commands()), 1)

	j.stack("envs/prod", "project-delete-inhabited").stack("envs/edge", "rev-drop-used")
	got = j.push().action(with{"rancher-token": "token-other:expired"})
	got.exits(2).says("Likewise: ")
	equal(t, "annotations of a refused token", strings.Count(got.stdout, "::error "), 1)
}

func TestNamesStayText(t *testing.T) {
	j := newJob(t)
	j.write("envs/a,b/main.tf", "").write("envs/a,b/plan.json", deletions(
		"x\n::stop-commands::t", "x\r::add-mask::error", "##[error]x", "\x1b[2J", "@acme/admins", "<img src=x>", "[a](https://example.test)", "```\n# x",
	))
	got := j.push().action(with{"offline": "true"})
	got.exits(1).lacks("\x1b")
	equal(t, "commands", len(got.commands()), 1)
	for _, command := range got.commands() {
		if !strings.HasPrefix(command, "::error file=envs/a%2Cb/main.tf,line=1,title=") || strings.Contains(command, "##[") {
			t.Errorf("the runner would act on %q", command)
		}
	}
	contains(t, j.comment(), "cluster @&#8203;acme/admins", "cluster &lt;img src=x&gt;", `cluster \[a\](`)
}

func TestALargeReportKeepsToGitHubsLimits(t *testing.T) {
	j := newJob(t)
	keys := make([]string, 1500)
	for i := range keys {
		keys[i] = fmt.Sprintf("édge-%04d", i)
	}
	j.write("envs/prod/plan.json", deletions(keys...))
	got := j.push().action(with{"offline": "true"})
	got.exits(1).says("and 1494 more.")
	equal(t, "annotations", len(got.commands()), 1)
	contains(t, j.comment(), "1500 errors", "more findings not shown")
	if len(got.summary) > 1<<20 || len(got.summary) <= len(j.comment()) {
		t.Errorf("the summary has %d bytes, and the comment %d", len(got.summary), len(j.comment()))
	}
}

func TestMoreCausesThanGitHubShowsAreCounted(t *testing.T) {
	j := newJob(t)
	for i := range 12 {
		j.write(fmt.Sprintf("envs/%d/plan.json", i), fmt.Sprintf(`{"format_version": "%d.0"}`, i+2))
	}
	got := j.push().action(nil)
	got.exits(2).says("3 more are in the job summary")
	equal(t, "annotations", len(got.commands()), 10)
}

func TestEveryInputAndOutputIsPassedOnAndDocumented(t *testing.T) {
	action := parseYAML[struct {
		Inputs, Outputs map[string]struct{}
		Runs            struct{ Steps []struct{ Env with } }
	}](read("../action.yml"))
	page := read("../docs/action.md")
	env := action.Runs.Steps[len(action.Runs.Steps)-1].Env
	// act has no such value, so the workflows' tests cannot show this one.
	equal(t, "the size of the matrix", env["CATTLEGUARD_MATRIX_JOBS"], "${{ strategy.job-total }}")
	for name := range action.Inputs {
		equal(t, "the variable for "+name, env[inputVariable(name)], "${{ inputs."+name+" }}")
		contains(t, read("../internal/github/inputs.go"), `("`+name+`"`)
		contains(t, page, "`"+name+"`")
	}
	for name := range action.Outputs {
		contains(t, page, "`"+name+"`")
	}
}
