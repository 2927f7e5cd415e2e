//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

const (
	templateUsers  = 50
	podsPerCluster = 3000
	replicas       = 3
	namespaces     = 40
)

var podsTable = table{
	"Pods", []string{"A template goes to restricted", "Read", "Time", "Memory", "Times a tenth of the work"},
	[]benchCase{{"pods", nil, bench.tightenTemplate}},
}

// tightenTemplate streams every pod of every cluster that uses a template. One answer serves them all, to keep this process small.
func (b bench) tightenTemplate() {
	pods := podList()
	var commands [][]string
	for _, clusters := range []int{templateUsers / 10, templateUsers} {
		lists, file := b.writeTemplateEdit(clusters)
		server := startServer(lists)
		defer server.Close()
		for i := range clusters {
			server.Override(fmt.Sprintf("%sc-%d/v1/pods", inside, i), func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(pods) })
		}
		commands = append(commands, b.against(server, file))
	}
	if got := reportOf(commands[0]); len(got.Unverified) > 0 || len(got.Findings) != 1 || got.Findings[0].Severity != report.Warning {
		log.Panicf("pods: got %v, and unverified %v, in place of one warning", got.Findings, got.Unverified)
	}
	costs := measure(*runs, commands...)
	row(numbers.Sprintf("%d clusters of %d pods", templateUsers, podsPerCluster), fmt.Sprintf("%d MB", len(pods)*templateUsers/1e6),
		fmt.Sprintf("%.1f s", costs[1].time.Seconds()), numbers.Sprintf("%.0f MiB", costs[1].memory), fmt.Sprintf("%.1f", ratio(costs[1], costs[0])))
}

// writeTemplateEdit gives the server's lists, and the file of a plan that holds the template and its clusters.
func (b bench) writeTemplateEdit(clusters int) (ranchertest.Lists, string) {
	lists, w := ranchertest.Minimal(), &workspace{plan: newPlan()}
	lists.Add("/v3/podsecurityadmissionconfigurationtemplates", `{"id": "fleet", "configuration": {"defaults": {"enforce": "baseline"}}}`)
	template := func(level string) object {
		return object{"id": "fleet", "name": "fleet", "defaults": []object{{"enforce": level}}}
	}
	w.change("rancher2_pod_security_admission_configuration_template", "fleet", "update", template("baseline"), template("restricted"))
	for i := range clusters {
		id := fmt.Sprint("c-", i)
		lists.Add("/v3/clusters", fmt.Sprintf(`{"id": %q, "name": %[1]q, "conditions": [{"type": "Connected", "status": "True"}]}`, id))
		lists.Add("/v1/provisioning.cattle.io.clusters", fmt.Sprintf(`{"id": "fleet-default/%s", "status": {"clusterName": %[1]q},
			"metadata": {"name": %[1]q, "namespace": "fleet-default"},
			"spec": {"defaultPodSecurityAdmissionConfigurationTemplateName": "fleet", "rkeConfig": {}}}`, id))
		cluster := object{
			"id": "fleet-default/" + id, "name": id, "cluster_v1_id": id, "kubernetes_version": "v1.34.1+rke2r1", "rke_config": []object{{}},
			"default_pod_security_admission_configuration_template_name": "fleet",
		}
		w.change("rancher2_cluster_v2", id, "no-op", cluster, cluster)
	}
	file := b.path(fmt.Sprintf("pods-%d.json", clusters))
	check(os.WriteFile(file, must(json.Marshal(object{"format_version": "1.2", "resource_changes": w.plan.changes})), 0o644))
	return lists, file
}

func podList() []byte {
	pods := make([]json.RawMessage, podsPerCluster)
	for i := range pods {
		pods[i] = must(json.Marshal(pod(i/replicas, i%replicas)))
	}
	return must(json.Marshal(object{"type": "collection", "data": pods}))
}

// pod belongs to a Deployment. A quarter of those meet the level restricted, and the others fail it in three ways.
func pod(deployment, replica int) object {
	namespace, app := fmt.Sprint("team-", deployment%namespaces), fmt.Sprint("service-", deployment)
	name := fmt.Sprintf("%s-5d9c7b8f64-%05d", app, replica)
	security := object{"allowPrivilegeEscalation": false, "capabilities": object{"drop": []string{"ALL"}}}
	switch deployment / namespaces % 4 {
	case 0:
		security["runAsNonRoot"], security["seccompProfile"] = true, object{"type": "RuntimeDefault"}
	case 1:
		security["runAsNonRoot"] = true
	case 2:
		security = nil
	}
	return object{
		"id": namespace + "/" + name, "type": "pod", "status": object{"phase": "Running", "podIP": "10.42.0.1"},
		"metadata": object{
			"name": name, "namespace": namespace, "creationTimestamp": "2026-01-01T00:00:00Z",
			"labels":          object{"app.kubernetes.io/name": app, "pod-template-hash": "5d9c7b8f64"},
			"annotations":     object{"checksum/config": strings.Repeat("0f", 32)},
			"ownerReferences": []object{{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app + "-5d9c7b8f64", "controller": true}},
		},
		"spec": object{
			"nodeName": fmt.Sprint("node-", deployment%30), "containers": []object{container(app, security), container("proxy", security)},
			"volumes": []object{{"name": "config", "configMap": object{"name": app}}, {"name": "scratch", "emptyDir": object{}}},
		},
	}
}

func container(image string, security object) object {
	var env []object
	for n := range 20 {
		env = append(env, object{"name": fmt.Sprint("SETTING_", n), "value": strings.Repeat("x", 40)})
	}
	return object{
		"name": image, "image": "example.test/shop/" + image + ":1.2.3", "args": []string{"--port=8080"}, "env": env, "securityContext": security,
		"resources":      object{"requests": object{"cpu": "100m", "memory": "128Mi"}, "limits": object{"memory": "256Mi"}},
		"readinessProbe": object{"httpGet": object{"path": "/ready", "port": 8080}},
		"volumeMounts":   []object{{"name": "config", "mountPath": "/etc/app"}, {"name": "scratch", "mountPath": "/tmp"}},
	}
}
