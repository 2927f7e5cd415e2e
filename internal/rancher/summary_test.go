package rancher

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

const (
	insideLocal = "/k8s/clusters/local"
	hostPod     = `{"id": "shop/web", "metadata": {"name": "web", "namespace": "shop"}, "spec": {"nodeName": "n1", "hostPID": true,
		"containers": [{"args": ["CANARY"], "env": [{"name": "KEY", "value": "CANARY"}]}]}}`
	idleDeployment = `{"id": "shop/idle", "metadata": {"name": "idle", "namespace": "shop"}, "spec": {"template": {"spec": {"hostIPC": true}}}}`
)

func TestASummaryReadsContainersAndKeepsNoneOfTheirContent(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal().Add("/v1/pods", hostPod).Add("/v1/apps.deployments", idleDeployment))
	got := read(t, server, DefaultTimeouts, "pod_security/local", "workloads/local")
	expect(t, got["pod_security/local"], OK, 2)
	expect(t, got["workloads/local"], OK, 1)
	if text := fmt.Sprint(got); strings.Contains(text, "CANARY") || !strings.Contains(text, "hostNamespaces") {
		t.Errorf("got %s", text)
	}
	if slices.ContainsFunc(server.Requests(), func(request string) bool { return strings.Contains(request, "exclude=spec") }) {
		t.Errorf("asked for %v", server.Requests())
	}
}

func TestASummaryCountsAPodOnceWhenItsListIsTriedAgain(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal().Add("/v1/pods", hostPod))
	var tried atomic.Bool
	server.Override(insideLocal+"/v1/pods", func(w http.ResponseWriter, r *http.Request) {
		if tried.Swap(true) {
			server.Serve(w, r)
			return
		}
		fmt.Fprint(w, `{"type": "collection", "data": [`+hostPod+`, {"id": "cut`)
	})
	got := read(t, server, DefaultTimeouts, "workloads/local")["workloads/local"]
	expect(t, got, OK, 1)
	if nodes := fmt.Sprint(got.Items["shop/Pod/web"]["nodes"]); nodes != "map[n1:1]" {
		t.Errorf("got %s", nodes)
	}
}

func TestASummaryIsNotWholeWithoutOneOfItsParts(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal().Add("/v1/pods", hostPod))
	server.Override(insideLocal+"/v1/batch.cronjobs", ranchertest.Answer(http.StatusNotFound, ""))
	expect(t, read(t, server, DefaultTimeouts, "pod_security/local")["pod_security/local"], Forbidden, 1)
}
