package rancher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const (
	maxSnapshotBytes = 512 << 20
	clockSkew        = 5 * time.Minute
	damaged          = "the snapshot is cut off or damaged; take it again with `cattleguard snapshot`"
)

// savedState is the Source that a snapshot file gives. A run reads few of its lookups, so each is
// decoded only when it is asked for.
type savedState struct {
	snapshotHeader
	Lookups map[string]jsontext.Value `json:"lookups"`

	stale   string
	mutex   sync.Mutex
	decoded map[Request]func() List
}

// OpenSnapshot answers from a snapshot file as it is at time now. A maxAge of 0 accepts any age.
func OpenSnapshot(name string, now time.Time, maxAge time.Duration) (Source, error) {
	data, err := textio.ReadFile(name, maxSnapshotBytes)
	if err != nil {
		return nil, err
	}
	s := &savedState{decoded: map[Request]func() List{}}
	err = json.Unmarshal(data, s, textio.Lenient)
	switch {
	case s.Kind == snapshotKind && s.Version > snapshotVersion:
		return nil, fmt.Errorf("snapshot format %d is newer than this release reads (%d); upgrade cattleguard", s.Version, snapshotVersion)
	case s.Kind == snapshotKind && err != nil:
		return nil, errors.New(damaged)
	case s.Kind != snapshotKind || s.Version < 1 || s.TakenAt.IsZero():
		return nil, errors.New("this is not a snapshot; take one with `cattleguard snapshot > snapshot.json`")
	}
	switch age := now.Sub(s.TakenAt); {
	case maxAge == 0:
	case age > maxAge:
		s.stale = fmt.Sprintf("the snapshot is older than %s; take a new one, or raise --snapshot-max-age", shortDuration(maxAge))
	case age < -clockSkew:
		s.stale = "the snapshot is dated in the future, so its age cannot be told; check the clocks"
	}
	return s, nil
}

func shortDuration(d time.Duration) string {
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}

// Read implements Source.
func (s *savedState) Read(_ context.Context, requests []Request) *State {
	for _, request := range requests {
		s.start(request)
	}
	state := &State{Mode: ModeSnapshot, URL: s.URL, ReadAt: s.TakenAt, Lists: map[string]List{}}
	for _, request := range requests {
		state.Lists[request.Key()] = s.start(request)()
	}
	return state
}

// Fetch implements Source.
func (s *savedState) Fetch(_ context.Context, extras []Extra) map[string]List {
	lists := map[string]List{}
	for _, extra := range extras {
		if lists[extra.Key] = s.start(Request{Name: extra.Key})(); s.Lookups[extra.Key] == nil && s.stale == "" {
			lists[extra.Key] = List{Status: NotInSnapshot, Reason: "the snapshot was not taken for this plan; take one with `cattleguard snapshot PLAN`"}
		}
	}
	return lists
}

func (s *savedState) start(request Request) func() List {
	return once(&s.mutex, s.decoded, request, func() List { return s.list(request) })
}

func (s *savedState) list(request Request) (list List) {
	if s.stale != "" {
		return List{Status: StaleSnapshot, Reason: s.stale}
	}
	if raw := s.Lookups[request.Key()]; raw != nil && json.Unmarshal(raw, &list, textio.Untyped) != nil {
		return List{Status: NotInSnapshot, Reason: damaged}
	}
	lookup, _ := Find(request.Name)
	if list.Status != "" && (list.Items != nil || list.Status != OK) {
		list.Outdated = s.Edition < secondEdition && len(lookup.Since[secondEdition]) > 0
		list.Edition = 0
		if edition := max(s.Edition, firstEdition); edition < lookup.edition() {
			list.Edition = edition
		}
		list.Reason = cmp.Or(list.Reason, "the snapshot marks this list as "+string(list.Status))
		return list
	}
	if cluster, _ := lookup.place(request.Scope); lookup.inCluster() {
		if blocked, ok := reachable(s.start(Request{Name: Clusters})(), cluster); !ok {
			return blocked
		}
	}
	return List{Status: NotInSnapshot, Reason: fmt.Sprintf("the snapshot lacks the list %s; take a new one", request.Key())}
}
