//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

const (
	helmModule = "helm.sh/helm/v4/cmd/helm@v4.3.2"
	// services is how many Deployments the chart has, each with a Service and a ConfigMap.
	services = 20
)

var appsTable = table{
	"Apps", []string{"Work", "cattleguard", "helm template twice, and a usual run", "cattleguard is"},
	[]benchCase{{"apps", nil, bench.upgradeApps}},
}

const serviceTemplate = `{{- $name := printf "%%s-%d" .Release.Name }}
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}, labels: {{ include "labels" . }}}
data: {{ toJson .Values.settings }}
---
apiVersion: v1
kind: Service
metadata: {name: {{ $name }}, labels: {{ include "labels" . }}}
spec: {selector: {app: {{ $name }}}, ports: [{name: http, port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ $name }}, labels: {{ include "labels" . }}}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: {{ $name }}}}
  template:
    metadata:
      labels: {app: {{ $name }}}
      annotations: {checksum: {{ toJson .Values.settings | sha256sum | quote }}}
    spec:
      containers:
        - name: web
          image: "shop:{{ .Chart.Version }}"
          envFrom: [{configMapRef: {name: {{ $name }}}}]
          resources: {{- toYaml .Values.resources | nindent 12 }}
`

func shopChart(version string) ranchertest.Chart {
	files := map[string]string{
		"values.yaml":            "replicas: 2\nsettings: {currency: EUR, log: info}\nresources: {requests: {cpu: 100m, memory: 128Mi}}\n",
		"templates/_helpers.tpl": `{{ define "labels" }}{{ dict "release" .Release.Name "version" .Chart.Version | toJson }}{{ end }}`,
	}
	for i := range services {
		files[fmt.Sprintf("templates/service-%d.yaml", i)] = fmt.Sprintf(serviceTemplate, i)
	}
	return ranchertest.Chart{Name: "shop", Version: version, Files: files}
}

// upgradeApps holds one app's upgrade, and the same on fifty clusters, against what checking one by hand would take.
func (b bench) upgradeApps() {
	charts := []ranchertest.Chart{shopChart("2.0.0"), shopChart("1.0.0")}
	byHand := [][]string{b.offline(usualPlanFile("lab"))}
	for _, chart := range charts {
		archive := b.path("shop-" + chart.Version + ".tgz")
		check(os.WriteFile(archive, chart.Packed(), 0o644))
		byHand = append(byHand, []string{b.helm(), "template", "shop", archive})
	}
	for _, c := range []struct {
		title    string
		clusters int
	}{{fmt.Sprintf("an app of %d objects is upgraded", 3*services), 1}, {"the same on 50 clusters", 50}} {
		server, plan := b.serveUpgrade(c.clusters, charts)
		command := b.against(server, plan)
		verifyRestarts(reportOf(command), c.clusters)
		costs := measure(5**runs, slices.Concat([][]string{command}, byHand)...)
		server.Close()
		sum := cost{time: costs[1].time + costs[2].time + costs[3].time, memory: max(costs[1].memory, costs[2].memory, costs[3].memory)}
		row(c.title, costs[0].String(), sum.String(), costs[0].beside(sum))
	}
}

// helm is the one on the PATH, since building it takes minutes.
func (b bench) helm() string {
	if found, err := exec.LookPath("helm"); err == nil {
		return found
	}
	return b.install("helm", helmModule)
}

// serveUpgrade gives a server whose clusters each run the older chart, and the file of a plan that upgrades them all.
func (b bench) serveUpgrade(clusters int, charts []ranchertest.Chart) (*ranchertest.Server, string) {
	var resources []object
	for i := range services {
		for kind, apiVersion := range map[string]string{"ConfigMap": "v1", "Service": "v1", "Deployment": "apps/v1"} {
			resources = append(resources, object{"apiVersion": apiVersion, "kind": kind, "name": fmt.Sprint("shop-", i), "namespace": "shop"})
		}
	}
	installed := must(json.Marshal(object{
		"id": "shop/shop", "metadata": object{"name": "shop", "namespace": "shop"},
		"spec": object{"version": 1, "chart": object{"metadata": object{"name": "shop", "version": "1.0.0"}}, "resources": resources},
	}))
	lists, w := ranchertest.Minimal(), &workspace{plan: newPlan()}
	for i := range clusters {
		id := fmt.Sprint("c-", i)
		lists.Add("/v3/clusters", connectedCluster(id))
		lists.Add(inside+id+"/v1/catalog.cattle.io.apps", string(installed))
		app := object{
			"id": id + ".shop/shop", "cluster_id": id, "namespace": "shop", "name": "shop",
			"repo_name": "ours", "chart_name": "shop", "chart_version": "1.0.0", "values": "replicas: 3",
		}
		w.change("rancher2_app_v2", id, "update", app, with(app, "chart_version", "2.0.0"))
	}
	server := startServer(lists)
	for i := range clusters {
		server.ServeCharts(fmt.Sprint("c-", i), "ours", charts...)
	}
	check(os.WriteFile(b.path("apps.json"), w.plan.encode(), 0o644))
	return server, b.path("apps.json")
}

// verifyRestarts makes sure that the charts were rendered.
func verifyRestarts(got report.Report, clusters int) {
	restarts := 0
	for _, change := range got.Changes {
		for _, changed := range change.Objects {
			if changed.Action == "restart" {
				restarts++
			}
		}
	}
	if restarts != clusters*services || len(got.Unverified) > 0 {
		log.Panicf("apps: %d restarts on %d clusters, and unverified %v", restarts, clusters, got.Unverified)
	}
}
