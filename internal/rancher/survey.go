package rancher

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// Survey is what a token may read on a server. Of all the lists, only that of the clusters is fetched for it.
type Survey struct {
	URL, Version string
	Token        Token
	// Connected and Disconnected name the clusters that the token sees. Only connected ones are asked.
	Connected, Disconnected []string
	Rights                  []Right
}

// Right says whether the token may read all of one list in one place.
type Right struct {
	Lookup Lookup
	// Cluster is a cluster's name, or empty for Rancher itself.
	Cluster string
	// Status is OK, Forbidden, or the way in which the server failed to answer.
	Status Status
	Reason string

	probe string
}

// surveyScopes stand in for the scopes that a run takes from its plans.
var surveyScopes = map[Scope][]string{PerKind: machineKinds, PerNamespace: {"fleet-default"}}

// Judging a chart reads more than the catalogue has. A survey names those rights as if they were lookups.
const (
	// ChartObjects are the kinds that charts make, and of which Helm asks who owns them.
	ChartObjects = "chart_objects"
	// BundledCharts take the optional role of deploy/rancher-role-bundled-charts.yaml.
	BundledCharts = "bundled_charts"
)

func surveyedLookups() []Lookup {
	// The optional role may get a chart, but not list them. For a name that no chart has, "not found" proves the right.
	bundled := Lookup{Name: BundledCharts, Scope: PerCluster, Optional: true, Probe: "/apis/helm.cattle.io/v1/namespaces/kube-system/helmcharts/cattleguard-probe"}
	lookups := append(slices.Clone(Catalogue), bundled)
	for _, probe := range []string{
		"/api/v1/serviceaccounts", "/api/v1/services", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", "/apis/batch/v1/jobs",
		"/apis/networking.k8s.io/v1/ingresses", "/apis/networking.k8s.io/v1/networkpolicies",
		"/apis/rbac.authorization.k8s.io/v1/clusterrolebindings", "/apis/rbac.authorization.k8s.io/v1/clusterroles",
		"/apis/rbac.authorization.k8s.io/v1/rolebindings", "/apis/rbac.authorization.k8s.io/v1/roles",
	} {
		lookups = append(lookups, Lookup{Name: ChartObjects, Scope: PerCluster, Probe: probe})
	}
	return lookups
}

// Survey probes every lookup of the catalogue. It fails if the server cannot be reached, or refuses the token.
func (c *Client) Survey(ctx context.Context) (*Survey, error) {
	state := c.Read(ctx, []Request{{Name: Settings}, {Name: Clusters}})
	for _, name := range []string{Clusters, Settings} {
		// A token with no role still works, and its survey says what it lacks.
		if list := state.Lists[name]; !slices.Contains([]Status{OK, Partial, Forbidden}, list.Status) {
			return nil, &failure{status: list.Status, reason: list.Reason}
		}
	}
	ctx, cancel := c.withTotalTimeout(ctx, "timed out after")
	defer cancel()
	defer c.http.CloseIdleConnections()
	survey := &Survey{URL: state.URL, Version: state.Setting("server-version"), Token: c.ownToken(ctx), Rights: rightsIn("", "")}
	// Any web server can answer 403 or 404 to everything.
	if settings := state.Lists[Settings]; settings.Status != OK && survey.Token.Unread != "" {
		return nil, &failure{status: settings.Status, reason: settings.Reason}
	}
	clusters := state.Lists[Clusters].Items
	for _, id := range slices.Sorted(maps.Keys(clusters)) {
		name, _ := clusters[id]["name"].(string)
		if name = cmp.Or(name, id); clusters[id]["connected"] == true && plainScope.MatchString(id) {
			survey.Connected = append(survey.Connected, name)
			survey.Rights = append(survey.Rights, rightsIn(id, name)...)
		} else {
			survey.Disconnected = append(survey.Disconnected, name)
		}
	}
	c.ask(ctx, survey.Rights)
	return survey, nil
}

// rightsIn lists the rights to ask about in one cluster or, with no id, in Rancher itself.
func rightsIn(clusterID, clusterName string) (rights []Right) {
	for _, lookup := range surveyedLookups() {
		// The optional role is only inherited, and inherited roles leave out the local cluster.
		if lookup.inCluster() != (clusterID != "") || lookup.Name == BundledCharts && clusterID == "local" {
			continue
		}
		for _, probe := range lookup.surveyProbes() {
			if clusterID != "" {
				probe = downstreamPrefix + clusterID + probe
			}
			rights = append(rights, Right{Lookup: lookup, Cluster: clusterName, probe: probe})
		}
	}
	return rights
}

// surveyProbes is empty for a list that is the same for every token.
func (l Lookup) surveyProbes() (probes []string) {
	if l.summary != nil {
		for _, p := range l.summary.parts {
			probes = append(probes, p.list.surveyProbes()...)
		}
		return probes
	}
	path := l.Probe
	if l.Table {
		path = l.Path
	}
	if path == "" {
		return nil
	}
	if !strings.Contains(path, "{}") {
		return []string{path}
	}
	for _, scope := range surveyScopes[l.Scope] {
		probes = append(probes, strings.ReplaceAll(path, "{}", scope))
	}
	return probes
}

// ask sends the probes side by side, and notes each answer in its right.
func (c *Client) ask(ctx context.Context, rights []Right) {
	r := &reading{Client: c, probes: map[string]func() *failure{}}
	var group sync.WaitGroup
	done := 0
	c.Progress(done, len(rights))
	for i := range rights {
		group.Go(func() {
			right := &rights[i]
			right.Status = OK
			// Kubernetes checks the token's rights first, so 404 means that the server has no such type.
			if f := r.probe(ctx, right.probe); f != nil && (f.httpStatus != http.StatusNotFound || !right.Lookup.Optional) {
				right.Status, right.Reason = f.status, f.reason
			}
			r.mutex.Lock()
			defer r.mutex.Unlock()
			done++
			c.Progress(done, len(rights))
		})
	}
	group.Wait()
}
