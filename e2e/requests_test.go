package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const insideLocal = "/k8s/clusters/local/"

func TestOnlyListsThatDecideAreProvedWhole(t *testing.T) {
	t.Parallel()
	probes := func(command string) []string {
		r := newRepository(t).stack("prod", "project-delete-inhabited")
		server := r.connect()
		equal(t, "warnings", r.run(command, "prod").stderr, "")
		return slices.DeleteFunc(server.Requests(), func(request string) bool { return !strings.Contains(request, insideLocal+"api") })
	}
	asked := probes("check")
	equal(t, "probes", len(asked), 1)
	contains(t, asked[0], "/namespaces")
	// A snapshot also serves other plans.
	contains(t, fmt.Sprint(probes("snapshot")), "/pods", "/deployments")
}

func TestAClusterGetsFiveRequestsAtOnce(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "namespace-renamed")
	server := r.connect()
	var mutex sync.Mutex
	open, most := 0, 0
	count := func(change int) {
		mutex.Lock()
		defer mutex.Unlock()
		open += change
		most = max(most, open)
	}
	server.Override(insideLocal, func(w http.ResponseWriter, request *http.Request) {
		count(1)
		time.Sleep(50 * time.Millisecond)
		count(-1)
		server.Serve(w, request)
	})
	r.run("check", "prod").exits(1)
	if most < 1 || most > 5 {
		t.Errorf("%d requests at once", most)
	}
}
