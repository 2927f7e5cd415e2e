package e2e

import "testing"

func TestAFolderDoesNotSkipWhatWasMeantAsAPlan(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("envs/prod", "pool-grown").write("envs/zones.json", `["a", "b"]`)
	r.run("check", "--offline", "envs").exits(0).says("skipped: this is a JSON list")
	for content, cause := range map[string]string{
		"[/infra/edge] " + planOf("cluster-removed"):                               "Terragrunt",
		`{"level": "stdout", "working-dir": "edge", "msg": "{}"}`:                  "Terragrunt's log",
		`{"remote_plan_format":1,"run_id":"run-a1","hostname":"app.terraform.io"}`: "HCP Terraform's bookmark",
	} {
		r.write("envs/edge/out.json", content).run("check", "--offline", "envs").exits(2).says("envs/edge/out.json", cause)
	}
}

func TestABookmarkBesideItsPlanIsThatPlan(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "pool-grown").write("prod/tfplan", `{"remote_plan_format":1,"run_id":"run-a1","hostname":"app.terraform.io"}`)
	r.run("check", "--offline", "prod").exits(0)
	r.run("check", "--offline", "prod/tfplan").exits(2).says("terraform show -json tfplan")
}
