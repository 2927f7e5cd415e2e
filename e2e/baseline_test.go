package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

func TestOnlyWhatWasReviewedIsApplied(t *testing.T) {
	t.Parallel()
	workers := func(count int) made {
		pools := []object{pool("control", 3, "eu-control", "etcd", "control_plane"), pool("work", count, "eu-work", "worker")}
		return edit("rancher2_cluster_v2.eu", cluster("eu"), rkeConfig(object{"machine_pools": pools}))
	}
	upgrade := func(name, version string) made {
		return edit("rancher2_cluster_v2."+name, cluster(name), object{"kubernetes_version": version})
	}
	harmless, foreign := edit("rancher2_project.a", object{"id": "c-1:p-1", "name": "a"}, object{"description": "b"}), removal("aws_instance.a", object{"id": "i-1"})
	grant := func(user, role string) made {
		return creation("rancher2_global_role_binding.a", object{"user_id": user, "global_role_id": role})
	}
	allow := func(verbs ...string) made {
		role := object{"id": "rt-1", "name": "ci", "rules": []object{{"api_groups": []string{""}, "resources": []string{"pods"}, "verbs": []string{"get"}}}}
		return edit("rancher2_role_template.a", role, object{"rules": []object{{"api_groups": []string{""}, "resources": []string{"pods"}, "verbs": verbs}}})
	}
	credential := func(id string) made { return removal("rancher2_cloud_credential.a", object{"id": id, "name": "aws"}) }
	chart := func(version string) made {
		return edit("rancher2_app_v2.a", object{"id": "c-1.a/a", "cluster_id": "c-1", "name": "a", "chart_version": "1.0.0"}, object{"chart_version": version})
	}
	for name, c := range map[string]struct {
		reviewed, applied []made
		says              string
	}{
		"the same":              {[]made{workers(3), foreign}, []made{workers(3), foreign}, ""},
		"less":                  {[]made{workers(3), upgrade("us", "v1.32.3+rke2r1")}, []made{workers(3)}, ""},
		"a harmless change":     {[]made{workers(3)}, []made{workers(3), harmless}, ""},
		"a further restart":     {[]made{workers(3)}, []made{workers(3), upgrade("us", "v1.32.3+rke2r1")}, "kubernetes_version: restarts"},
		"a larger loss":         {[]made{workers(3)}, []made{workers(1)}, "not-reviewed"},
		"another version":       {[]made{upgrade("eu", "v1.32.3+rke2r1")}, []made{upgrade("eu", "v1.32.4+rke2r1")}, `set to "v1.32.4+rke2r1"`},
		"a change not judged":   {[]made{harmless}, []made{harmless, foreign}, "the delete: not judged"},
		"the same grant":        {[]made{grant("u-a", "user-base")}, []made{grant("u-a", "user-base")}, ""},
		"another user":          {[]made{grant("u-a", "user-base")}, []made{grant("u-b", "user-base")}, "u-b gets"},
		"another role":          {[]made{grant("u-a", "user-base")}, []made{grant("u-a", "users-manage")}, "users-manage"},
		"another verb":          {[]made{allow("get", "list")}, []made{allow("get", "delete")}, `set to ["get","delete"]`},
		"an unchecked deletion": {[]made{harmless}, []made{harmless, credential("cc-1")}, "the delete: not checked"},
		"the same one":          {[]made{credential("cc-1")}, []made{credential("cc-1")}, ""},
		"another object":        {[]made{credential("cc-1")}, []made{credential("cc-2")}, "not-reviewed"},
		"another unread value":  {[]made{chart("1.0.1")}, []made{chart("1.0.2")}, "chart_version: not judged"},
		"after an empty review": {[]made{}, []made{workers(3)}, "rke_config.machine_pools.quantity"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).write("plan.json", madePlan(c.reviewed...))
			r.run("check", "--output", "json=reviewed.json", "plan.json").exits(0)
			r.write("plan.json", madePlan(c.applied...)).run("check", "--output", "json=later.json", "plan.json").exits(0)
			exit := min(len(c.says), 1)
			r.run("check", "--baseline", "reviewed.json", "--fail-on", "never", "--output", "json=held.json", "plan.json").exits(exit).says(c.says)
			r.run("report", "--fail-on", "never", "held.json").exits(exit)
			r.run("report", "--baseline", "reviewed.json", "later.json").exits(exit).says(c.says)
		})
	}
}

func TestABaselineGoesByFactsAndNotByWording(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", madePlan(creation("rancher2_global_role_binding.a", object{"user_id": "u-a", "global_role_id": "user"})))
	reviewed := r.run("check", "--format", "json", "plan.json").exits(0).says("u-a gets").stdout
	r.write("reviewed.json", strings.ReplaceAll(reviewed, "u-a gets", "Ada is given")).run("check", "--baseline", "reviewed.json", "plan.json").exits(0)
}

func TestAReportWithNoChangesCannotBeHeldToABaseline(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "pool-grown").write("first.json", read("../testdata/formats/v1/report.json"))
	reviewed := r.run("check", "--format", "json", "prod").exits(0).stdout
	r.write("reviewed.json", reviewed).write("emptied.json", strings.Replace(reviewed, "\n  \"changes\": [", "\n  \"other\": [", 1))
	r.run("report", "--baseline", "reviewed.json", "reviewed.json").exits(0)
	for _, file := range []string{"first.json", "emptied.json"} {
		r.run("report", "--baseline", "reviewed.json", file).exits(2).says("no `changes`")
	}
	r.run("check", "--baseline", "emptied.json", "prod").exits(2).says("no `changes`")
}

func TestAStoredBaselineStillCoversItsPlans(t *testing.T) {
	t.Parallel()
	const stored = "../testdata/formats/v1/"
	r := newRepository(t).write("reviewed.json", read(stored+"baseline.json.gz")).write("snapshot.json", read(stored+"whole-snapshot.json.gz"))
	for _, entry := range must(os.ReadDir("../testdata/cases")) {
		r.stack("envs/"+entry.Name(), entry.Name())
	}
	hold := func(plan string) result {
		return r.write("envs/unread/plan.json", plan).run("check", "--snapshot", "snapshot.json", "--snapshot-max-age", "0", "--baseline", "reviewed.json", "envs")
	}
	plan := read(stored + "baseline-plan.json")
	hold(plan).says("not judged", "ingress").lacks("not-reviewed", "could not check")
	hold(strings.Replace(plan, "cluster-member", "cluster-owner", 1)).says("not-reviewed", "gets role cluster-owner")
	hold(strings.Replace(plan, "rancher2_app_v2.db", "rancher2_app_v2.other", 1)).says("not-reviewed", "values.", ": not judged")
}

func TestAnEarlierBaselineCoversWhatItsReleaseCouldNotSee(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	shops(r, 1, ranchertest.Lists{})
	hold := func(values string) result {
		return r.write("plan.json", madePlan(shopEdit(object{"values": values}))).run("check", "--fail-on", "never", "--baseline", "reviewed.json", "plan.json")
	}
	r.write("reviewed.json", read("../testdata/formats/v1/baseline-of-values.json"))
	hold("{password: CANARY-old, persistence: false, tag: other}").exits(0).says("deletes volume claim").lacks("not-reviewed")
	hold("{password: CANARY-old, persistence: false, tag: another}").exits(1).says("not-reviewed")
}

func TestAnEditThatWasReviewedOfflineMayRestartPods(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	shops(r, 1, ranchertest.Lists{})
	for values, exit := range map[string]int{"{password: CANARY-old, tag: other}": 0, "{password: CANARY-old, persistence: false}": 1} {
		r.write("plan.json", madePlan(shopEdit(object{"values": values}))).run("check", "--offline", "--output", "json=reviewed.json", "plan.json").exits(0)
		r.run("check", "--fail-on", "never", "--baseline", "reviewed.json", "plan.json").exits(exit)
	}
}

func TestABaselineThatShowsNothingIsRefused(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "pool-grown").write("first.json", read("../testdata/formats/v1/report.json"))
	r.run("report", "--output", "json=merged.json", "first.json")
	r.run("check", "--output", "json=failed.json", "gone")
	for file, cause := range map[string]string{
		"first.json": "no `changes`", "merged.json": "no `changes`", "failed.json": "nothing was reviewed",
		"prod/plan.json": "not a cattleguard report", "gone.json": "gone.json: as a baseline", "": "--baseline is empty",
	} {
		r.run("check", "--baseline", file, "prod").exits(2).says(cause)
	}
	r.run("check", "--baseline", "first.json", "--output", "json=first.json", "prod").exits(2).says("would overwrite")
}

func TestTheActionHoldsAPushToItsBaseline(t *testing.T) {
	t.Parallel()
	j := newJob(t)
	j.stack("envs/prod", "pool-grown")
	inputs := with{"baseline": j.push().action(nil).outputs["json-report"]}
	j.env["GITHUB_EVENT_NAME"], j.event = "push", object{}
	j.action(inputs).exits(0)
	j.stack("envs/prod", "pool-removed")
	j.action(inputs).exits(1).says("::error file=envs/prod/main.tf,line=26,title=cattleguard%3A not-reviewed::")
}
