package rancher

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

func read(t *testing.T, server *ranchertest.Server, timeouts Timeouts, keys ...string) map[string]List {
	t.Helper()
	connection, err := FromEnv(func(name string) string { return server.Env()[name] })
	if err != nil {
		t.Fatal(err)
	}
	var requests []Request
	for _, key := range keys {
		name, scope, _ := strings.Cut(key, "/")
		requests = append(requests, Request{Name: name, Scope: scope})
	}
	timeouts.Backoff = time.Millisecond
	return NewClient(connection, timeouts).Read(t.Context(), requests).Lists
}

func expect(t *testing.T, list List, status Status, count int) {
	t.Helper()
	if list.Status != status || len(list.Items) != count {
		t.Errorf("got %s (%s) with %d objects, want %s with %d", list.Status, list.Reason, len(list.Items), status, count)
	}
}

func numbered(count int) (objects []string) {
	for i := range count {
		objects = append(objects, fmt.Sprintf(`{"id": "x-%d"}`, i))
	}
	return objects
}

const provisioningPath = "/v1/provisioning.cattle.io.clusters"

func TestEveryPageIsRead(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal().Add("/v3/projects", numbered(60)...).Add(provisioningPath, numbered(51)...))
	for _, server.SQLCache = range []bool{false, true} {
		got := read(t, server, DefaultTimeouts, "projects", "provisioning_clusters")
		expect(t, got["projects"], OK, 60)
		expect(t, got["provisioning_clusters"], OK, 51)
	}
}

func TestAListShortOfItsTotalIsNotWhole(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal())
	server.Override("/v3/projects", ranchertest.Answer(200, `{"type": "collection", "pagination": {"total": 2}, "data": [{"id": "a"}]}`))
	expect(t, read(t, server, DefaultTimeouts, "projects")["projects"], BadResponse, 1)
}

func TestAListShortOfItsCountIsNotWhole(t *testing.T) {
	const a, b = `"data": [{"id": "a"}]`, `"data": [{"id": "b"}]`
	for name, c := range map[string]struct {
		first, second string
		probe         int
		want          Status
		objects       int
	}{
		"short":                        {`"count": 2, ` + a, "", 200, BadResponse, 1},
		"short, with no data":          {`"count": 2`, "", 200, BadResponse, 0},
		"short, for a weak token":      {`"count": 2, ` + a, "", 403, BadResponse, 1},
		"short over two pages":         {`"count": 3, "continue": "1", ` + a, `"count": 3, ` + b, 200, BadResponse, 2},
		"one page twice":               {`"count": 2, "continue": "1", ` + a, `"count": 2, ` + a, 200, BadResponse, 1},
		"all that a weak token sees":   {`"count": 1, ` + a, "", 403, Partial, 1},
		"empty":                        {`"count": 0`, "", 200, OK, 0},
		"no count":                     {a, "", 200, OK, 1},
		"a count of all pages":         {`"count": 2, "continue": "1", ` + a, `"count": 2, ` + b, 200, OK, 2},
		"a count of each page":         {`"count": 1, "continue": "1", ` + a, `"count": 1, ` + b, 200, OK, 2},
		"a deletion between the pages": {`"count": 3, "continue": "1", ` + a, `"count": 2, ` + b, 200, OK, 2},
	} {
		t.Run(name, func(t *testing.T) {
			server := ranchertest.Start(t, ranchertest.Minimal())
			server.Override("/apis/", ranchertest.Answer(c.probe, `{"items": []}`))
			server.Override(provisioningPath, func(w http.ResponseWriter, r *http.Request) {
				fmt.Fprintf(w, `{"type": "collection", %s}`, map[string]string{"": c.first, "1": c.second}[r.URL.Query().Get("continue")])
			})
			expect(t, read(t, server, DefaultTimeouts, "provisioning_clusters")["provisioning_clusters"], c.want, c.objects)
		})
	}
}

func TestCredentialsAreProvedWholeWithoutReadingASecret(t *testing.T) {
	for probe, want := range map[int]Status{200: OK, 403: Partial} {
		server := ranchertest.Start(t, ranchertest.Minimal().Add("/v3/cloudcredentials", numbered(2)...))
		server.Override("/api/v1/namespaces/cattle-global-data/secrets", func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Get("labelSelector") == "" {
				t.Errorf("%s would be answered with a secret", r.URL)
			}
			ranchertest.Answer(probe, `{"items": []}`)(w, r)
		})
		got := read(t, server, DefaultTimeouts, "cloud_credentials")["cloud_credentials"]
		expect(t, got, want, 2)
		if strings.Contains(got.Reason, "read-only role") {
			t.Errorf("the role cannot help, but the advice is %q", got.Reason)
		}
	}
}

func TestANewClusterIsNotConnected(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal().Add("/v3/clusters", `{"id": "new", "state": "active"}`))
	expect(t, read(t, server, DefaultTimeouts, "namespaces/new")["namespaces/new"], Disconnected, 0)
}

func TestAConnectedClusterMayBeSlow(t *testing.T) {
	lists := ranchertest.Minimal().Add("/v3/clusters", `{"id": "busy", "conditions": [{"type": "Connected", "status": "True"}]}`)
	server := ranchertest.Start(t, lists)
	const silence = time.Second
	server.Override("/k8s/clusters/busy/", func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(2 * silence)
		server.Serve(w, r)
	})
	expect(t, read(t, server, Timeouts{Total: time.Hour, Silence: silence}, "namespaces/busy")["namespaces/busy"], OK, 0)
}

func TestASnapshotWarnsOnceForEachCause(t *testing.T) {
	lists := map[string]List{"users": {Status: Forbidden, Reason: "no access"}, "cloud_credentials": {Status: Partial}}
	for i := range 50 {
		for _, name := range []string{"apps", "pods"} {
			lists[fmt.Sprintf("%s/c-%02d", name, i)] = List{Status: Disconnected, Reason: fmt.Sprint("lost cluster ", i)}
		}
	}
	got := NewSnapshot(&State{Lists: lists}, strings.TrimSpace).Warnings()
	want := []string{
		"checks that need apps, pods (in c-00, c-01, c-02 and 47 more) will be unverified: lost cluster 0",
		"checks that need users will be unverified: no access",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestRancher212(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal())
	// Given a page size, its /v1 answers with a token that leads back to the first page.
	server.Override(provisioningPath, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("pagesize") || r.URL.Query().Has("limit") {
			t.Errorf("%s asks for a page size", r.URL)
		}
		fmt.Fprint(w, `{"type": "collection", "count": 1, "data": [{"id": "a/b"}]}`)
	})
	server.Override("/apis/management.cattle.io/v3/clustertemplate", http.NotFound)
	got := read(t, server, DefaultTimeouts, "revisions", "provisioning_clusters", "projects")
	expect(t, got["revisions"], OK, 0)
	expect(t, got["provisioning_clusters"], OK, 1)
	expect(t, got["projects"], Forbidden, 0)
}

func TestABare404IsAbsentOnlyIfKubernetesAgrees(t *testing.T) {
	for probe, want := range map[int]Status{404: OK, 403: Forbidden} {
		server := ranchertest.Start(t, ranchertest.Minimal())
		server.Override(provisioningPath, ranchertest.Answer(404, ""))
		server.Override("/apis/provisioning", ranchertest.Answer(probe, ""))
		expect(t, read(t, server, DefaultTimeouts, "provisioning_clusters")["provisioning_clusters"], want, 0)
	}
}

func TestOnlyARefusedProbeBlamesTheToken(t *testing.T) {
	for status, want := range map[int]Status{403: Partial, 404: Partial, 500: ServerError, 200: BadResponse} {
		server := ranchertest.Start(t, ranchertest.Minimal())
		server.Override("/apis/", ranchertest.Answer(status, ""))
		expect(t, read(t, server, DefaultTimeouts, Clusters)[Clusters], want, 1)
	}
}

func TestRetriesAreBounded(t *testing.T) {
	for failures, want := range map[int32]Status{attempts - 1: OK, attempts: ServerError} {
		server := ranchertest.Start(t, ranchertest.Minimal().Add("/v3/projects"))
		var seen atomic.Int32
		server.Override("/v3/projects", func(w http.ResponseWriter, r *http.Request) {
			if seen.Add(1) <= failures {
				w.WriteHeader(http.StatusTooManyRequests)
			} else {
				server.Serve(w, r)
			}
		})
		expect(t, read(t, server, DefaultTimeouts, "projects")["projects"], want, 0)
		if seen.Load() != attempts {
			t.Errorf("%d attempts, want %d", seen.Load(), attempts)
		}
	}
}

func TestADisconnectedClusterStallsNothingElse(t *testing.T) {
	lists := ranchertest.Minimal().Add("/k8s/clusters/up/v1/namespaces", numbered(2)...)
	for id, connected := range map[string]string{"up": "True", "down": "False", "lost": "True", "silent": "True", "closed": "True"} {
		lists.Add("/v3/clusters", `{"id": "`+id+`", "conditions": [{"type": "Connected", "status": "`+connected+`"}]}`)
	}
	server := ranchertest.Start(t, lists)
	server.Override("/k8s/clusters/lost/", ranchertest.Answer(500, "lost connection to cluster: failed to find Session"))
	server.Override("/k8s/clusters/silent/", ranchertest.Silence)
	server.Override("/k8s/clusters/closed/", ranchertest.Answer(401, ""))
	got := read(t, server, Timeouts{Total: 3 * time.Second, Silence: time.Hour},
		"namespaces/up", "namespaces/down", "namespaces/lost", "namespaces/silent", "namespaces/closed", "namespaces/gone", "namespaces/../../v3/tokens")
	expect(t, got["namespaces/up"], OK, 2)
	for id, want := range map[string]Status{
		"down": Disconnected, "lost": Disconnected, "silent": Timeout, "closed": Forbidden, "gone": NotOnServer, "../../v3/tokens": NotOnServer,
	} {
		expect(t, got["namespaces/"+id], want, 0)
	}
	for _, request := range server.Requests() {
		if strings.Contains(request, "/down/") || strings.Contains(request, "tokens") {
			t.Errorf("%s must not be sent", request)
		}
	}
}

func TestTheShippedRoleCoversEveryLookupAndOnlyReads(t *testing.T) {
	text, err := os.ReadFile("../../deploy/rancher-role.yaml")
	if err != nil {
		t.Fatal(err)
	}
	granted := map[string][]string{}
	for document := range strings.SplitSeq(string(text), "---\n") {
		var role struct {
			Kind  string
			Rules []struct{ APIGroups, Resources, Verbs []string }
		}
		if err := yaml.Unmarshal([]byte(document), &role); err != nil {
			t.Fatal(err)
		}
		for _, rule := range role.Rules {
			if !slices.Equal(rule.Verbs, []string{"get", "list"}) || slices.Contains(rule.Resources, "secrets") || slices.Contains(rule.Resources, "configmaps") {
				t.Errorf("%v grants too much", rule)
			}
			granted[role.Kind+" "+rule.APIGroups[0]] = rule.Resources
		}
	}
	for _, lookup := range Catalogue {
		if lookup.Probe == "" || lookup.AdminOnly {
			continue
		}
		steps := strings.Split(strings.Replace(lookup.Probe, "/api/", "/apis//", 1), "/")
		for _, kind := range map[bool][]string{false: {"GlobalRole"}, true: {"GlobalRole", "RoleTemplate"}}[lookup.Scope == PerCluster] {
			if resources := granted[kind+" "+steps[2]]; !slices.Contains(resources, steps[4]) && !slices.Contains(resources, "*") {
				t.Errorf("the %s does not cover %s", kind, lookup.Probe)
			}
		}
	}
}
