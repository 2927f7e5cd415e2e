package rancher

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

const (
	repositoriesPath = "/v1/catalog.cattle.io.clusterrepos"
	indexPath        = "/k8s/clusters/local" + repositoriesPath + "/charts"
)

func serverWithRepositories(t *testing.T) *ranchertest.Server {
	t.Helper()
	return ranchertest.Start(t, ranchertest.Minimal().Add(repositoriesPath,
		`{"id": "charts", "status": {"indexConfigMapName": "charts-0"}}`, `{"id": "never-downloaded"}`))
}

func TestAnIndexLargerThanAnyOneValueLeavesNamesVersionsAndDigests(t *testing.T) {
	server := serverWithRepositories(t)
	const versions = 40
	readme := strings.Repeat("x", 2*maxValueBytes/versions)
	server.Override(indexPath, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("skipFilter") != "true" {
			t.Errorf("%s asks for the filtered index", r.URL)
		}
		fmt.Fprint(w, `{"apiVersion": "v1", "entries": {"mesh": [`)
		for i := range versions {
			fmt.Fprintf(w, `{"version": "1.0.%d", "description": "%s"},`, i, readme)
		}
		fmt.Fprint(w, `{"version": "2.0.0"}], "empty": []}}`)
	})
	got := read(t, server, DefaultTimeouts, "charts/local/charts")["charts/local/charts"]
	expect(t, got, OK, 2)
	if kept, _ := got.Items["mesh"]["versions"].([]any); len(kept) != versions+1 || kept[0] != "1.0.0" || len(got.Items["mesh"]) != 2 {
		t.Errorf("kept %.200v", fmt.Sprint(got.Items["mesh"]))
	}
}

func TestOnlyAnIndexThatRancherHasIsAskedFor(t *testing.T) {
	server := serverWithRepositories(t)
	for key, list := range read(t, server, DefaultTimeouts, "charts/local/never-downloaded", "charts/local/gone", "charts/local/../secrets") {
		if list.Status != NotOnServer {
			t.Errorf("%s is %s", key, list.Status)
		}
	}
	if slices.ContainsFunc(server.Requests(), func(request string) bool { return strings.Contains(request, "link=index") }) {
		t.Errorf("asked for %v", server.Requests())
	}
}

func TestAnotherAnswerIsNoEmptyIndex(t *testing.T) {
	server := serverWithRepositories(t)
	server.Override(indexPath, ranchertest.Answer(http.StatusOK, `{"type": "collection", "data": []}`))
	expect(t, read(t, server, DefaultTimeouts, "charts/local/charts")["charts/local/charts"], BadResponse, 0)
}
