package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

func shopChart(version string, more map[string]string) ranchertest.Chart {
	files := map[string]string{
		"values.yaml": "password: ''\ntag: ''\npersistence: true\n",
		"templates/all.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "web:{{ .Values.tag | default .Chart.Version }}", args: [{{ .Values.password | quote }}]}]}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: {{ .Values.password | quote }}}}
{{- if .Values.persistence }}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: uploads}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}}
{{- end }}`,
	}
	maps.Copy(files, more)
	return ranchertest.Chart{Name: "shop", Version: version, Files: files}
}

const installedShop = `{"id": "shop/shop", "metadata": {"name": "shop", "namespace": "shop"}, "spec": {"version": 1, "chart": {"metadata": {"version": "1.0.0"}},
	"resources": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, {"apiVersion": "v1", "kind": "Secret", "name": "login"},
	{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "name": "uploads"}]}}`

// shops is a server whose clusters c-0, c-1 and so on each run version 1.0.0 of the shop.
func shops(r *repository, clusters int, lists ranchertest.Lists, charts ...ranchertest.Chart) *ranchertest.Server {
	maps.Copy(lists, ranchertest.Minimal())
	for i := range clusters {
		lists.Add("/v3/clusters", fmt.Sprintf(`{"id": "c-%d", "name": "prod-%d", "conditions": [{"type": "Connected", "status": "True"}]}`, i, i))
		lists.Add(fmt.Sprintf("/k8s/clusters/c-%d/v1/catalog.cattle.io.apps", i), installedShop)
	}
	server := ranchertest.Start(r.t, lists)
	for i := range clusters {
		server.ServeCharts(fmt.Sprintf("c-%d", i), "ours", append(charts, shopChart("1.0.0", nil))...)
	}
	maps.Copy(r.env, server.Env())
	return server
}

func shopApp(cluster int) object {
	id := fmt.Sprintf("c-%d", cluster)
	return object{
		"id": id + ".shop/shop", "cluster_id": id, "namespace": "shop", "name": "shop",
		"repo_name": "ours", "chart_name": "shop", "chart_version": "1.0.0", "values": "password: CANARY-old",
	}
}

func shopEdit(edits object) made {
	return edit("rancher2_app_v2.shop", shopApp(0), edits)
}

func TestOneUpgradeOnManyClustersIsOneDownloadAndOneEntry(t *testing.T) {
	t.Parallel()
	const clusters = 12
	r := newRepository(t)
	server := shops(r, clusters, ranchertest.Lists{}, shopChart("2.0.0", nil))
	var changes []made
	for i := range clusters {
		changes = append(changes, edit(keyed("rancher2_app_v2.shop", fmt.Sprint(i)), shopApp(i), object{"chart_version": "2.0.0", "values": "{password: CANARY-new, persistence: false}"}))
	}
	got := r.write("plan.json", madePlan(changes...)).run("check", "--output", "json=report.json", "plan.json").exits(1).lacks("not judged")
	for _, line := range []string{"restarts Deployment web: web:1.0.0 → 2.0.0", "deletes PersistentVolumeClaim uploads", "release-loses-data\n  "} {
		if count := strings.Count(got.stdout, line); count < 1 || count > 2 {
			t.Errorf("%q is there %d times:\n%s", line, count, got.stdout)
		}
	}
	if downloads := slices.DeleteFunc(server.Requests(), func(request string) bool { return !strings.Contains(request, "link=chart") }); len(downloads) != 2 {
		t.Errorf("want each version once, got %v", downloads)
	}
	parsed := result{t: t, stdout: r.read("report.json")}.report()
	claim := report.ObjectName{Kind: "PersistentVolumeClaim", Namespace: "shop", Name: "uploads"}
	isDeleted := func(o report.Object) bool { return o.ObjectName == claim && o.Action == "delete" }
	if len(parsed.Findings) != 1 || len(parsed.Findings[0].Clusters) != clusters || !slices.ContainsFunc(parsed.Changes[0].Objects, isDeleted) {
		t.Errorf("got %+v and %+v", parsed.Findings, parsed.Changes[0].Objects)
	}
}

func TestOnlyASnapshotForThePlanHoldsItsCharts(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", madePlan(shopEdit(object{"values": "{password: CANARY-new, persistence: false}"})))
	shops(r, 1, ranchertest.Lists{})
	r.write("own.json", r.run("snapshot", "plan.json").exits(0).says("chart_archives/shop/1.0.0").stdout)
	r.write("whole.json", r.run("snapshot").exits(0).lacks("chart_archives").stdout)
	r.run("check", "--snapshot", "own.json", "plan.json").exits(1).says("deletes volume claim uploads (5Gi)")
	r.run("check", "--snapshot", "whole.json", "plan.json").exits(0).says("not judged", "values.persistence", "cattleguard snapshot PLAN")
	r.run("check", "--offline", "plan.json").exits(0).says("not judged", "the run is offline")
	r.run("input", "plan.json").exits(0).lacks("releases", "chart_archives")
}

func TestAChartThatCannotBeHadIsNeverGreen(t *testing.T) {
	t.Parallel()
	for status, exit := range map[int]int{http.StatusForbidden: 0, http.StatusNotImplemented: 2, http.StatusOK: 0} {
		r := newRepository(t).write("plan.json", madePlan(shopEdit(object{"values": "tag: other"})))
		const path = "/k8s/clusters/c-0/v1/catalog.cattle.io.clusterrepos/ours"
		shops(r, 1, ranchertest.Lists{}).Override(path, func(w http.ResponseWriter, asked *http.Request) {
			if asked.URL.Query().Get("link") == "index" {
				fmt.Fprint(w, `{"entries": {"shop": [{"version": "1.0.0"}]}}`)
			} else {
				ranchertest.Answer(status, "no chart")(w, asked)
			}
		})
		r.run("check", "plan.json").exits(exit).says("not judged", "The chart was not rendered")
	}
}

func TestNoValueOfASecretAndNoMarkedOneIsPrinted(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	shops(r, 1, ranchertest.Lists{}, shopChart("2.0.0", map[string]string{
		"templates/more.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: of-{{ .Values.password }}}}",
	}))
	check := func(change made) result {
		return r.write("plan.json", madePlan(change)).run("check", "--format", "json", "plan.json")
	}
	check(shopEdit(object{"chart_version": "2.0.0", "values": "password: hunter-two"})).exits(0).says("of-(sensitive)").lacks("hunter")
	marked := shopEdit(object{"values": "{password: CANARY-old, tag: private}"}).masked("after_sensitive", object{"values": true})
	check(marked).exits(0).says(`"restart"`, "web:(sensitive)").lacks("private")
}

func TestAnotherAppOfTheRunCanBringAnAPI(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	definitions := ranchertest.Chart{Name: "carts", Version: "2.0.0", Files: map[string]string{"templates/cart.yaml": `{apiVersion: apiextensions.k8s.io/v1,
  kind: CustomResourceDefinition, metadata: {name: carts}, spec: {group: shop.example, names: {kind: Cart}, versions: [{name: v1, served: true}]}}`}}
	cart := map[string]string{"templates/cart.yaml": "{apiVersion: shop.example/v1, kind: Cart, metadata: {name: first}}"}
	bringing := map[string]string{"templates/cart.yaml": cart["templates/cart.yaml"], "Chart.yaml": "annotations: {catalog.cattle.io/auto-install: carts=2.0.0}"}
	shops(r, 1, ranchertest.Lists{}, definitions, shopChart("3.0.0", bringing), shopChart("2.0.0", cart))
	check := func(changes ...made) result {
		return r.write("plan.json", madePlan(changes...)).run("check", "plan.json")
	}
	upgrade := shopEdit(object{"chart_version": "2.0.0"})
	check(upgrade).exits(1).says("does not serve Cart in shop.example/v1")
	other := creation("rancher2_app_v2.z", object{"cluster_id": "c-0", "namespace": "shop", "name": "carts", "repo_name": "ours", "chart_name": "carts"})
	check(upgrade, other).exits(0).says("creates Cart first").lacks("not judged")
	check(shopEdit(object{"chart_version": "3.0.0"})).exits(0).says("CustomResourceDefinition carts").lacks("not judged")
}

func TestTheClusterSaysWhoseAnObjectIsAndWhetherItIsKept(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	shops(r, 1, ranchertest.Lists{}.
		Add("/k8s/clusters/c-0/v1/persistentvolumeclaims", `{"id": "shop/uploads", "metadata": {"annotations": {"helm.sh/resource-policy": "keep"}}}`).
		Add("/k8s/clusters/c-0/v1/configmaps", `{"id": "shop/by-hand", "metadata": {}}`, `{"id": "shop/adopted", "metadata": {
			"labels": {"app.kubernetes.io/managed-by": "Helm"}, "annotations": {"meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "shop"}}}`),
		shopChart("2.0.0", map[string]string{"templates/more.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Values.settings }}}}"}))
	check := func(values string) result {
		return r.write("plan.json", madePlan(shopEdit(object{"chart_version": "2.0.0", "values": values}))).run("check", "plan.json")
	}
	check("{persistence: false, settings: adopted}").exits(0).lacks("deletes")
	check("settings: by-hand").exits(1).says("ConfigMap by-hand exists already")
}

func TestABundledChartIsRenderedWhereTheRoleMayReadIt(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	server := shops(r, 1, ranchertest.Lists{}.Add("/k8s/clusters/c-0/v1/catalog.cattle.io.apps", strings.ReplaceAll(installedShop, "shop/shop", "kube-system/rke2-metrics-server")))
	withValues := func(values string) object {
		return object{"id": "fleet-default/eu", "name": "eu", "cluster_v1_id": "c-0", "kubernetes_version": "v1.33.5+rke2r1", "rke_config": []object{{"chart_values": values}}}
	}
	r.write("plan.json", madePlan(edit("rancher2_cluster_v2.eu", withValues(""), withValues("rke2-metrics-server: {tag: other}"))))
	const path = "/k8s/clusters/c-0/v1/helm.cattle.io.helmcharts/kube-system/rke2-metrics-server"
	server.Override(path, ranchertest.Answer(http.StatusNotFound, ""))
	r.run("check", "--unverified", "warn", "plan.json").exits(0).lacks("restarts Deployment", "not rendered")

	content := string(must(json.Marshal(shopChart("1.0.0", nil).Packed())))
	server.Override(path, ranchertest.Answer(http.StatusOK, `{"spec": {"chartContent": `+content+`, "set": {"global.clusterDomain": "cluster.local"}}}`))
	r.run("check", "--unverified", "warn", "plan.json").exits(0).says("restarts Deployment kube-system/web: web:1.0.0 → other")
	server.Override(path, ranchertest.Answer(http.StatusOK, `{"spec": {"chartContent": `+content+`, "valuesContent": "CANARY", "set": {"key": "CANARY"}}}`))
	r.run("snapshot", "plan.json").exits(0).says("bundled_charts")
}

func TestMarkedValuesAreToldApartAndStayHidden(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	lists := ranchertest.Lists{}.Add("/k8s/clusters/c-1/v1/catalog.cattle.io.apps", `{"id": "shop/site", "spec": {"version": 1, "resources": [
		{"apiVersion": "apps/v1", "kind": "Deployment", "name": "site"}]}}`)
	shops(r, 2, lists, ranchertest.Chart{Name: "site", Version: "1.0.0", Files: map[string]string{
		"templates/all.yaml": `{apiVersion: apps/v1, kind: Deployment, metadata: {name: site}, spec: {template: {spec: {
  volumes: [{name: data, persistentVolumeClaim: {claimName: {{ .Values.claim | lower }} }}]}}}}`,
	}})
	check := func(app object, values string) result {
		change := edit("rancher2_app_v2.shop", app, object{"values": values}).masked("after_sensitive", object{"values": true})
		return r.write("plan.json", madePlan(change)).run("check", "plan.json").exits(0).lacks("(sensitive:")
	}
	site := shopApp(1)
	maps.Copy(site, object{"id": "c-1.shop/site", "name": "site", "chart_name": "site", "values": "claim: First-disk"})
	check(site, "claim: second-disk").says("without volume claim (sensitive)").lacks("irst-disk", "second-disk")
	check(shopApp(0), "{password: CANARY-old, tag: 7.25}").says("restarts Deployment web").lacks("7.25")
}

func TestAnAppIsHeldAgainstTheKubernetesThatTheRunBrings(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	shops(r, 1, ranchertest.Lists{}, shopChart("2.0.0", map[string]string{"Chart.yaml": "kubeVersion: '< 1.40.0-0'"}))
	cluster := object{"id": "fleet-default/eu", "name": "eu", "cluster_v1_id": "c-0", "kubernetes_version": "v1.39.1+rke2r1"}
	check := func(version string) result {
		upgrade := edit("rancher2_cluster_v2.eu", cluster, object{"kubernetes_version": version})
		return r.write("plan.json", madePlan(upgrade, shopEdit(object{"chart_version": "2.0.0"}))).run("check", "plan.json")
	}
	check("v1.40.1+rke2r1").says("release-unsupported")
	check("v1.39.2+rke2r1").lacks("release-unsupported")
}

func TestAManifestsObjectIsNotJudgedWhereNoRuleKnowsWhatFollows(t *testing.T) {
	t.Parallel()
	const (
		binding = "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, subjects: [{kind: ServiceAccount, name: web}]}"
		account = "\n---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}"
		pod     = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a, args: [%s]}]}}"
		setting = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: cattle-system}}"
	)
	r := newRepository(t)
	manifestEdit := func(before, after string) made {
		cluster := object{"id": "fleet-default/eu", "name": "eu", "cluster_v1_id": "c-0", "rke_config": []object{{"additional_manifest": before}}}
		return edit("rancher2_cluster_v2.eu", cluster, rkeConfig(object{"additional_manifest": after}))
	}
	check := func(plan string) result {
		return r.write("plan.json", plan).run("check", "--offline", "--format", "json", "plan.json")
	}
	const unread = "What follows from the change to "
	check(madePlan(manifestEdit(binding+account, account))).says(unread + "RoleBinding")
	check(madePlan(manifestEdit(binding+account, ""))).lacks(unread)
	check(madePlan(manifestEdit(fmt.Sprintf(pod, "a"), fmt.Sprintf(pod, "b")))).says(unread + "Pod")
	check(madePlan(manifestEdit("", setting).masked("after_sensitive", rkeConfig(object{"additional_manifest": true})))).says(unread + "ConfigMap")
}
