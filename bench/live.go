//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

const delay = 100 * time.Millisecond

func recordedLists() ranchertest.Lists { return must(ranchertest.Recorded("testdata/rancher.json.gz")) }

func startServer(lists ranchertest.Lists) *ranchertest.Server {
	server := ranchertest.New(lists)
	server.PageSize = 10_000
	server.Start()
	return server
}

func connectedCluster(id string) string {
	return fmt.Sprintf(`{"id": %q, "name": %[1]q, "state": "active", "conditions": [{"type": "Connected", "status": "True"}]}`, id)
}

func casePlan(name string) string { return "testdata/cases/" + name + "/plan.json" }

func (b bench) against(server *ranchertest.Server, plan string) []string {
	return []string{"env", "RANCHER_URL=" + server.URL, "RANCHER_TOKEN_KEY=" + ranchertest.Token, b.path("cattleguard"), "check", "--unverified", "warn", plan}
}

// roundTrips times the plans that need live state against a distant server.
func (b bench) roundTrips() {
	for _, c := range []struct{ name, title string }{
		{"rev-drop-used", "a template revision is dropped"},
		{"credential-delete-used", "a cloud credential is deleted"},
		{"pool-removed", "a pool is removed"},
		{"project-delete-inhabited", "a project is deleted, which reads inside its cluster"},
	} {
		server := startServer(recordedLists())
		traffic := watch(server)
		var waiting, extra []time.Duration
		for range 3 * *runs {
			took := runOnce(b.against(server, casePlan(c.name))).time
			busy := traffic.takeBusy()
			waiting, extra = append(waiting, busy), append(extra, took-busy)
		}
		server.Close()
		row(c.title, fmt.Sprint(len(server.Requests())/len(waiting)), fmt.Sprintf("%.1f", float64(median(waiting))/float64(delay)),
			fmt.Sprintf("%d ms", median(extra).Milliseconds()))
	}
}

// requests counts what a change inside each of many clusters asks for.
func (b bench) requests() {
	const clusters = 200
	for _, kind := range []string{"app_v2", "project", "namespace"} {
		lists, w := recordedLists(), &workspace{plan: newPlan()}
		for i := range clusters {
			id := fmt.Sprint("c-", i)
			lists.Add("/v3/clusters", connectedCluster(id))
			w.change("rancher2_"+kind, id, "delete", object{"id": id + ".a/b", "name": "b", "cluster_id": id, "project_id": id + ":p-1"}, nil)
		}
		check(os.WriteFile(b.path("inside.json"), must(json.Marshal(object{"format_version": "1.2", "resource_changes": w.plan.changes})), 0o644))
		server := startServer(lists)
		server.Override(inside, ranchertest.Answer(http.StatusOK, `{"type": "collection", "data": []}`))
		traffic := watch(server)
		runOnce(b.against(server, b.path("inside.json")))
		server.Close()
		count := len(server.Requests())
		row("a rancher2_"+kind+" is deleted", numbers.Sprint(count), fmt.Sprint(count/clusters), fmt.Sprint(traffic.most))
	}
}

const inside = "/k8s/clusters/"

// traffic delays a server's answers, and notes how they overlap.
type traffic struct {
	mutex       sync.Mutex
	open        map[string]int
	most        int
	first, last time.Time
}

func watch(server *ranchertest.Server) *traffic {
	t := &traffic{open: map[string]int{}}
	answer := server.Config.Handler
	server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.note(r.URL.Path, 1)
		time.Sleep(delay)
		t.note(r.URL.Path, -1)
		answer.ServeHTTP(w, r)
	})
	return t
}

func (t *traffic) note(path string, change int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.last = time.Now(); t.first.IsZero() {
		t.first = t.last
	}
	if rest, isInside := strings.CutPrefix(path, inside); isInside {
		cluster, _, _ := strings.Cut(rest, "/")
		t.open[cluster] += change
		t.most = max(t.most, t.open[cluster])
	}
}

// takeBusy is the time from the first request to the last answer, since it was last called.
func (t *traffic) takeBusy() time.Duration {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	busy := t.last.Sub(t.first)
	t.first = time.Time{}
	return busy
}
