package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/report"
)

func app(values string) object {
	return object{"id": "c-1.shop/db", "cluster_id": "c-1", "namespace": "shop", "name": "db", "chart_name": "postgres", "chart_version": "1.0.0", "values": values}
}

func mirrors(hosts ...string) object {
	var blocks []object
	for _, host := range hosts {
		blocks = append(blocks, object{"hostname": host, "endpoints": []string{"https://mirror.test/" + host}})
	}
	return rkeConfig(object{"registries": []object{{"mirrors": blocks}}})
}

func clusterWith(config object) object {
	return object{"id": "fleet-default/eu", "name": "eu", "rke_config": config["rke_config"]}
}

func TestEachChangeIsListedFromOldToNew(t *testing.T) {
	t.Parallel()
	const manifest = "kind: Deployment\nmetadata: {name: web, namespace: shop}\nspec: {replicas: %d}\n---\nkind: Namespace\nmetadata: {name: shop}\n"
	withManifest := func(replicas int) object {
		return rkeConfig(object{"additional_manifest": fmt.Sprintf(manifest, replicas)})
	}
	moved, imported := change("rancher2_project.new", []string{"no-op"}, object{"name": "shop"}, object{"name": "shop"}), change("rancher2_user.ana", []string{"no-op"}, object{"username": "ana"}, object{"username": "ana"})
	moved["previous_address"], imported["change"].(object)["importing"] = "rancher2_project.old", object{"id": "u-1"}
	inModule := change(`module.new["a"].rancher2_project.this`, []string{"no-op"}, object{"name": "shop"}, object{"name": "shop"})
	inModule["type"], inModule["previous_address"] = "rancher2_project", `module.old["a"].rancher2_project.this`
	tainted := pool("gpu", 2, "eu-gpu", "worker")
	tainted["taints"] = []object{{"key": "gpu", "effect": "NoSchedule"}}
	long := func(hosts ...string) string {
		return "tls-san: [api.first.example.test, api.second.example.test, " + strings.Join(hosts, ", ") + "]"
	}
	for name, c := range map[string]struct {
		change      made
		says, lacks []string
	}{
		"a key in YAML":     {settings("cni: canal\netcd-expose-metrics: false", "cni: canal\netcd-expose-metrics: true"), []string{"etcd-expose-metrics: false → true"}, []string{"canal"}},
		"a flag":            {settings("kubelet-arg: [v=2, max-pods=110]", "kubelet-arg: [v=2, --max-pods=250]"), []string{"kubelet-arg.max-pods: 110 → 250"}, []string{"kubelet-arg.v"}},
		"a long list":       {settings(long("old.test"), long("new.test")), []string{"tls-san: gains new.test; loses old.test"}, nil},
		"a block that goes": {edit("rancher2_cluster_v2.eu", clusterWith(mirrors("a.io", "b.io", "c.io")), mirrors("b.io", "c.io")), []string{"mirrors[a.io]: removed"}, []string{"b.io", "c.io"}},
		"a new pool": {
			edit("rancher2_cluster_v2.eu", cluster("eu"), rkeConfig(object{"machine_pools": append(cluster("eu")["rke_config"].([]object)[0]["machine_pools"].([]object), tainted)})),
			[]string{"machine_pools[gpu]: added", "machine_pools[gpu]: quantity = 2", "taints[gpu].effect = NoSchedule"}, []string{"machine_pools[work]", "taints[gpu].key"},
		},
		"an app": {
			edit("rancher2_app_v2.db", app("replicas: 1\nimage: {tag: a}\nsame: 1"), object{"chart_version": "1.1.0", "values": "replicas: 0\nimage: {tag: b}\nsame: 1\ntls: false"}),
			[]string{"App shop/db", "chart_version: 1.0.0 → 1.1.0", "values.replicas: 1 → 0", "values.image.tag: a → b", "values.tls: (not set) → false"}, []string{"values.same"},
		},
		"a manifest": {edit("rancher2_cluster_v2.eu", clusterWith(withManifest(1)), withManifest(3)), []string{"additional_manifest.Deployment/shop/web.spec.replicas: 1 → 3"}, []string{"Namespace"}},
		"a new cluster": {
			creation("rancher2_cluster_v2.eu", cluster("eu")),
			[]string{"Kubernetes v1.32.2+rke2r1", "pool control: 3 machines (etcd, control plane)", "pool work: 4 machines (worker)", "Pod Security: no template"}, []string{"etcd_role"},
		},
		"a grant": {
			creation("rancher2_cluster_role_template_binding.a", object{"cluster_id": "c-1", "role_template_id": "read-only", "group_principal_id": "okta_group://ops"}),
			[]string{"ops gets role read-only in cluster c-1"}, []string{"role_template_id:"},
		},
		"a move":          {moved, []string{"Project shop", "moves from rancher2_project.old to rancher2_project.new"}, nil},
		"a module's move": {inModule, []string{"moves from module.old[…] to module.new[…]"}, nil},
		"an import":       {imported, []string{"User ana", "is imported"}, nil},
		"a forgetting":    {change("rancher2_project.a", []string{"forget"}, object{"name": "shop"}, nil), []string{"Forgotten project shop", "stays as it is in Rancher"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).write("plan.json", madePlan(c.change))
			r.run("check", "--output", "json=report.json", "plan.json").says(c.says...).lacks(c.lacks...)
			r.run("report", "--format", "markdown", "report.json").says(append(c.says, "<details><summary>What changes</summary>")...)
		})
	}
}

// Every value that must stay hidden holds CANARY or 4711.
func TestTheListOfChangesHidesSecretsAndMarkedValues(t *testing.T) {
	t.Parallel()
	values := func(text string) made { return edit("rancher2_app_v2.db", app("a: 1"), object{"values": text}) }
	inCluster := func(field, text string) made {
		return edit("rancher2_cluster_v2.eu", clusterWith(rkeConfig(object{field: ""})), rkeConfig(object{field: text}))
	}
	pools := rkeConfig(object{"machine_pools": []object{pool("CANARY", 2, "eu-work", "worker")}})
	for name, c := range map[string]struct {
		change made
		says   string
	}{
		"a string in Helm values":     {values("license: CANARY"), "values.license: set to a hidden value"},
		"a string in a list":          {values("extraArgs: [--key=CANARY]"), "values.extraArgs"},
		"a number as a password":      {values("auth: {password: 4711}"), "values.auth.password"},
		"a public key under a secret": {values("secrets: {tag: CANARY, pin: 4711}"), "values.secrets.tag"},
		"a URL's password":            {values("repository: https://bob:CANARY@charts.test"), "values.repository: set to a hidden value"},
		"marked Helm values":          {values("replicas: 4711\nimage: {tag: CANARY}").masked("after_sensitive", object{"values": true}), "values.replicas"},
		"values that are no YAML":     {values("{CANARY"), "values: changed"},
		"chart values":                {inCluster("chart_values", "cilium: {key: CANARY}"), "chart_values.cilium.key"},
		"a Secret in a manifest":      {inCluster("additional_manifest", "kind: Secret\nmetadata: {name: s}\nstringData: {host: CANARY, pin: 4711}"), "Secret/s.stringData.host"},
		"a credential as a flag":      {settings("", "etcd-arg: [auth-token=CANARY]"), "etcd-arg.auth-token"},
		"a marked number":             {edit("rancher2_token.a", object{"id": "a", "ttl": 1}, object{"ttl": 4711}).masked("after_sensitive", object{"ttl": true}), "ttl: changed"},
		"a marked name":               {creation("rancher2_project.a", object{"name": "CANARY"}).masked("after_sensitive", object{"name": true}), "New project (sensitive)"},
		"a marked pool's name":        {edit("rancher2_cluster_v2.eu", clusterWith(rkeConfig(object{})), pools).masked("after_sensitive", rkeConfig(object{"machine_pools": []object{{"name": true}}})), "machine_pools[(sensitive)]"},
		"a marked grant":              {creation("rancher2_global_role_binding.a", object{"user_id": "CANARY", "global_role_id": "user"}).masked("after_sensitive", object{"user_id": true}), "global role binding"},
		"a secret's data":             {edit("rancher2_secret_v2.a", object{"id": "a/b", "name": "b", "data": object{"old": "CANARY"}}, object{"data": object{"new": "CANARY-2"}}), "data.old: removed"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).write("plan.json", madePlan(c.change))
			r.run("check", "--output", "json=out/json", "--output", "markdown=out/markdown", "plan.json").says(c.says).lacks(" 4711")
			lacks(t, r.read("out/json")+r.read("out/markdown"), "CANARY", " 4711")
		})
	}
}

func TestAFleetsEditIsShownOnceAndEveryClusterIsNamed(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", fleet(50, func(name string) []made {
		edits := object{"kubernetes_version": "v1.32.9+rke2r1"}
		if name == "prod-07" {
			edits["labels"] = object{"canary": "yes"}
		}
		return []made{edit(keyed("rancher2_cluster_v2.all", name), cluster(name), edits)}
	}))
	for _, format := range []string{"text", "markdown"} {
		printed := r.run("check", "--format", format, "plan.json").exits(0).says("prod-49", "Cluster prod-07", "labels.canary: (not set) → yes").stdout
		equal(t, "the edit's lines in "+format, strings.Count(printed, "kubernetes_version: v1.32.2+rke2r1 → v1.32.9+rke2r1"), 1)
	}
}

func TestAnEditToSomethingSharedShowsUnderItsClusters(t *testing.T) {
	t.Parallel()
	template := object{"id": "standard", "name": "standard", "defaults": []object{{"enforce": "baseline"}}}
	changes := []made{edit("rancher2_pod_security_admission_configuration_template.a", template, object{"defaults": []object{{"enforce": "restricted"}}})}
	for name, used := range map[string]string{"eu": "standard", "us": "standard", "lab": "other"} {
		values := cluster(name)
		values["default_pod_security_admission_configuration_template_name"] = used
		changes = append(changes, change("rancher2_cluster_v2."+name, []string{"no-op"}, values, values))
	}
	newRepository(t).write("plan.json", madePlan(changes...)).run("check", "plan.json").exits(0).
		says("Admission template standard (clusters eu, us)", "defaults.enforce: baseline → restricted", "Changes: admission template standard").lacks("lab")
}

func TestADiffThatChangesNothingComesLastAndMakesNoRow(t *testing.T) {
	t.Parallel()
	namespace := object{"id": "shop", "name": "shop", "project_id": "c-1:p-1", "labels": object{"kubernetes.io/metadata.name": "shop"}}
	r := newRepository(t).write("plan.json", madePlan(
		edit("rancher2_namespace.a", namespace, object{"labels": object{}}),
		edit("rancher2_project.b", object{"id": "c-2:p-2", "cluster_id": "c-2", "name": "search"}, object{"description": "Finds things"}),
	))
	r.write("snapshot.json", savedLookups(3, map[string]object{"settings": {}, "projects": {}, "namespaces/c-1": {}}))
	comment := r.run(append([]string{"check", "--format", "markdown"}, fromSnapshot...)...).exits(0).stdout
	equal(t, "rows", len(tableRows(comment)), 1)
	_, afterTheEdit, _ := strings.Cut(comment, "Finds things")
	contains(t, afterTheEdit, "Only in the plan, with no effect: namespace shop")
}

func TestTheListOfChangesIsCutBeforeAnyFinding(t *testing.T) {
	t.Parallel()
	changes := []made{removal("rancher2_cluster_v2.z", cluster("ledger"))}
	for i := range 900 {
		changes = append(changes, edit(keyed("rancher2_project.all", fmt.Sprint(i)), object{"id": fmt.Sprint(i), "name": fmt.Sprint("tenant-", i)}, object{"description": fmt.Sprint("Tenant ", i)}))
	}
	comment := newRepository(t).write("plan.json", madePlan(changes...)).run("check", "--format", "markdown", "plan.json").exits(1).
		says("Destroys cluster ledger", "The list of changes is cut", "Tenant 0").lacks("not shown").stdout
	equal(t, "it fits", len(comment) <= report.CommentLimit, true)
}

func TestAGrantGetsAComment(t *testing.T) {
	t.Parallel()
	j := newJob(t)
	j.write("envs/a/plan.json", madePlan(edit("rancher2_role_template.a", object{"id": "rt-1", "name": "ci", "description": "a"}, object{"description": "b"})))
	j.push().action(nil).exits(0)
	equal(t, "comments on a harmless change", len(j.github.comments), 0)
	j.write("envs/a/plan.json", madePlan(creation("rancher2_global_role_binding.a", object{"user_id": "u-a", "global_role_id": "user"})))
	j.push().action(nil).exits(0)
	contains(t, j.comment(), "passed", "u-a gets global role user")
}
