package rancher

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/cattleguard/cattleguard/internal/crash"
)

// A probe needs only the status. No object has this label, so none is sent: no secret, and no user's password hash.
const probeQuery = "?limit=1&labelSelector=cattleguard.invalid%2Fprobe"

// A scope comes from the plan and goes into a URL, so it must be a plain name.
var plainScope = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.-]*$`)

// reading is one Read in progress. Each list and probe is fetched once, however many wait for it.
type reading struct {
	*Client
	mutex  sync.Mutex
	lists  map[Request]func() List
	probes map[string]func() *failure
}

// Read implements Source. Requests run side by side; those inside a cluster wait for the list of
// clusters, which says whether it is connected.
func (c *Client) Read(ctx context.Context, requests []Request) *State {
	ctx, cancel := c.withTotalTimeout(ctx, "timed out: reading Rancher took more than")
	defer cancel()
	defer c.http.CloseIdleConnections()
	state := &State{Mode: ModeServer, URL: c.connection.url.String(), Lists: map[string]List{}}
	if len(requests) > 0 {
		state.ReadAt = time.Now().UTC().Truncate(time.Second)
		c.Progress(0, len(requests))
	}
	r := &reading{Client: c, lists: map[Request]func() List{}, probes: map[string]func() *failure{}}
	var group sync.WaitGroup
	for _, request := range requests {
		group.Go(func() {
			list, err := r.tryLookup(ctx, request)
			if err != nil {
				list = List{Status: BadResponse, Reason: err.Error()}
			}
			r.mutex.Lock()
			defer r.mutex.Unlock()
			state.Lists[request.Key()] = list
			c.Progress(len(state.Lists), len(requests))
		})
	}
	group.Wait()
	return state
}

func once[K comparable, V any](mutex *sync.Mutex, started map[K]func() V, key K, compute func() V) func() V {
	mutex.Lock()
	defer mutex.Unlock()
	if started[key] == nil {
		wait := sync.OnceValue(compute)
		started[key] = wait
		go func() {
			// Whoever waits for the value panics too, and can say so.
			defer crash.Catch(new(error))
			wait()
		}()
	}
	return started[key]
}

func (r *reading) tryLookup(ctx context.Context, request Request) (list List, err error) {
	defer crash.Catch(&err)
	return r.lookup(ctx, request), nil
}

func (r *reading) lookup(ctx context.Context, request Request) List {
	return once(&r.mutex, r.lists, request, func() List {
		lookup, known := Find(request.Name)
		cluster, name := lookup.place(request.Scope)
		if !known || lookup.Scope != Management && !plainScope.MatchString(name) || lookup.inCluster() && !plainScope.MatchString(cluster) {
			return List{Status: NotOnServer, Reason: fmt.Sprintf("%q is not a valid %s", request.Scope, lookup.Scope)}
		}
		prefix := ""
		if lookup.inCluster() {
			if blocked, ok := reachable(r.lookup(ctx, Request{Name: Clusters}), cluster); !ok {
				return blocked
			}
			prefix = downstreamPrefix + cluster
		}
		locate := func(path string) string { return prefix + strings.ReplaceAll(path, "{}", name) }
		if lookup.Scope == PerRepository {
			return r.charts(ctx, cluster, name, locate(lookup.Path))
		}
		unproved := request.Detail && lookup.inCluster() && !r.ProveAll
		if unproved {
			lookup.Probe = ""
		}
		list := r.fetch(ctx, lookup, locate)
		if unproved && list.Status == OK {
			list.Status, list.Reason = Partial, "this list was read only to add detail, so it may be incomplete"
		}
		if lookup.Later && list.Status == Forbidden {
			list.Reason = "the token may not read this list; apply this release's deploy/rancher-role.yaml, which grants that right"
		}
		return list
	})()
}

// reachable says whether a cluster can be read, and if not gives the list that says why.
func reachable(clusters List, id string) (List, bool) {
	cluster, seen := clusters.Items[id]
	switch {
	case seen && cluster["connected"] == true:
		return List{}, true
	case seen:
		return List{Status: Disconnected, Reason: fmt.Sprintf("cluster %v is not connected to Rancher", cluster["name"])}, false
	case clusters.Status == OK:
		return List{Status: NotOnServer, Reason: fmt.Sprintf("this server has no cluster %s; the plan may be for another server, or out of date", id)}, false
	case clusters.Status == Partial:
		return List{Status: Forbidden, Reason: fmt.Sprintf("the token does not see cluster %s", id)}, false
	}
	return List{Status: clusters.Status, Reason: clusters.Reason}, false
}

func (r *reading) fetch(ctx context.Context, lookup Lookup, locate func(string) string) List {
	if lookup.summary != nil {
		return r.sumUp(ctx, lookup, locate)
	}
	list := List{Status: OK, Items: map[string]Object{}}
	if lookup.IDs != nil {
		return list.failed(r.objects(ctx, lookup, list.Items))
	}
	if lookup.Table {
		f := r.table(ctx, locate(lookup.Path), lookup.keeper(), list.Items)
		if f != nil && f.httpStatus == http.StatusForbidden {
			f = &failure{status: Partial, reason: "the token may not list such objects, which the read-only role leaves out on purpose"}
		}
		return list.failed(f)
	}
	outcome := r.proved(ctx, lookup, locate, fieldSink{lookup.keeper(), list.Items})
	list.Status, list.Reason = outcome.Status, outcome.Reason
	return list
}

// proved reads a lookup's objects into a sink while its probe runs. The list that it returns has only a status and a reason.
func (r *reading) proved(ctx context.Context, lookup Lookup, locate func(string) string, into sink) List {
	list := List{Status: OK}
	if lookup.Probe == "" {
		return list.failed(r.list(ctx, locate(lookup.Path), into))
	}
	listCtx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	visibility := make(chan *failure, 1)
	go func() {
		f := r.probe(ctx, locate(lookup.Probe))
		if f != nil && f.status == Disconnected {
			abandon(f)
		}
		visibility <- f
	}()
	f := r.list(listCtx, locate(lookup.Path), into)
	if f != nil && lookup.Optional && f.noSchema {
		return list
	}
	if f != nil {
		// /v1 answers a bare 404 for a type that is absent and for one that is forbidden; Kubernetes tells them apart.
		if lookup.Optional && f.httpStatus == http.StatusNotFound && r.absent(ctx, <-visibility) {
			return list
		}
		return list.failed(f)
	}
	switch f := <-visibility; {
	case f == nil:
	case f.status == Forbidden && lookup.AdminOnly:
		list.Status, list.Reason = Partial, "only an administrator's token can read this whole list, because Rancher keeps it in secrets; use such a token, or waive this check"
	case f.status == Forbidden:
		list.Status, list.Reason = Partial, "the token may not see everything in this list; give the token's user cattleguard's read-only role, and test it with `cattleguard doctor`"
	default:
		// Partial would blame the token's role, and that can be advisory.
		list.Status, list.Reason = f.status, "cannot tell whether the token sees everything: "+f.reason
	}
	return list
}

// absent is true where Kubernetes knows no such type, on a server that does answer as Rancher.
func (r *reading) absent(ctx context.Context, probe *failure) bool {
	return probe != nil && probe.httpStatus == http.StatusNotFound && r.probe(ctx, management("clusters")) == nil
}

func (l List) failed(f *failure) List {
	if f != nil {
		l.Status, l.Reason = f.status, f.reason
	}
	return l
}

func (r *reading) objects(ctx context.Context, lookup Lookup, items map[string]Object) *failure {
	found, failures := make([]Object, len(lookup.IDs)), make([]*failure, len(lookup.IDs))
	var group sync.WaitGroup
	for i, id := range lookup.IDs {
		group.Go(func() {
			failures[i] = r.get(ctx, lookup.Path+"/"+id, into(&found[i]))
		})
	}
	group.Wait()
	for i, id := range lookup.IDs {
		if failures[i] == nil {
			items[id] = lookup.keeper()(found[i])
		}
	}
	// The first id is the one that checks depend on; the rest are for display.
	return failures[0]
}

// probe returns nil if the token may list every object of a type.
func (r *reading) probe(ctx context.Context, path string) *failure {
	return once(&r.mutex, r.probes, path, func() *failure {
		return r.get(ctx, path+probeQuery, into(&struct{}{}))
	})()
}
