package rancher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const (
	snapshotKind     = "cattleguard-snapshot"
	snapshotVersion  = 1
	maxSnapshotBytes = 512 << 20
	clockSkew        = 5 * time.Minute
)

// Snapshot is live state in a file.
type Snapshot struct {
	Kind    string          `json:"kind"`
	Version int             `json:"version"`
	URL     string          `json:"url"`
	TakenAt time.Time       `json:"taken_at"`
	Lookups map[string]List `json:"lookups"`

	redact func(string) string
}

// NewSnapshot wraps state for saving. Write passes every string through redact.
func NewSnapshot(state *State, redact func(string) string) *Snapshot {
	return &Snapshot{redact: redact, Kind: snapshotKind, Version: snapshotVersion, URL: state.URL, TakenAt: state.ReadAt, Lookups: state.Lists}
}

// Write prints the snapshot with its keys sorted, so that two of them diff well.
func (s *Snapshot) Write(w io.Writer) error {
	redacted := json.WithMarshalers(json.MarshalToFunc(func(encoder *jsontext.Encoder, text string) error {
		return encoder.WriteToken(jsontext.String(s.redact(text)))
	}))
	if err := json.MarshalWrite(w, s, redacted, json.Deterministic(true), jsontext.WithIndent(" "), jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// LoadSnapshot reads a snapshot file.
func LoadSnapshot(name string) (*Snapshot, error) {
	data, err := textio.ReadFile(name, maxSnapshotBytes)
	if err != nil {
		return nil, err
	}
	var s Snapshot
	err = json.Unmarshal(data, &s, textio.Lenient...)
	switch {
	case s.Kind == snapshotKind && s.Version > snapshotVersion:
		return nil, fmt.Errorf("snapshot format %d is newer than this release reads (%d); upgrade cattleguard", s.Version, snapshotVersion)
	case s.Kind == snapshotKind && err != nil:
		return nil, errors.New("the snapshot is cut off or damaged; take it again with `cattleguard snapshot`")
	case s.Kind != snapshotKind || s.Version < 1 || s.TakenAt.IsZero():
		return nil, errors.New("this is not a snapshot; take one with `cattleguard snapshot > snapshot.json`")
	}
	return &s, nil
}

// Source answers from the snapshot as it is at time now. A maxAge of 0 accepts any age.
func (s *Snapshot) Source(now time.Time, maxAge time.Duration) Source {
	source := snapshotSource{Snapshot: s}
	switch age := now.Sub(s.TakenAt); {
	case maxAge == 0:
	case age > maxAge:
		source.stale = fmt.Sprintf("the snapshot is older than %s; take a new one, or raise --snapshot-max-age", shortDuration(maxAge))
	case age < -clockSkew:
		source.stale = "the snapshot is dated in the future, so its age cannot be told; check the clocks"
	}
	return source
}

func shortDuration(d time.Duration) string {
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}

type snapshotSource struct {
	*Snapshot
	stale string
}

func (s snapshotSource) Read(_ context.Context, requests []Request) *State {
	state := &State{Mode: ModeSnapshot, URL: s.URL, ReadAt: s.TakenAt, Lists: map[string]List{}}
	for _, request := range requests {
		state.Lists[request.Key()] = s.list(request)
	}
	return state
}

func (s snapshotSource) list(request Request) List {
	if s.stale != "" {
		return List{Status: StaleSnapshot, Reason: s.stale}
	}
	if list := s.Lookups[request.Key()]; list.Status != "" && (list.Items != nil || list.Status != OK) {
		list.Reason = cmp.Or(list.Reason, "the snapshot marks this lookup as "+string(list.Status))
		return list
	}
	if lookup, _ := Find(request.Name); lookup.Scope == PerCluster {
		if blocked, ok := reachable(s.list(Request{Name: Clusters}), request.Scope); !ok {
			return blocked
		}
	}
	return List{Status: NotInSnapshot, Reason: fmt.Sprintf("the snapshot lacks the lookup %s; take a new one", request.Key())}
}

// machineKinds are the machine configs that the provider can manage.
var machineKinds = []string{
	"amazonec2config", "azureconfig", "digitaloceanconfig", "googleconfig",
	"harvesterconfig", "linodeconfig", "openstackconfig", "vmwarevsphereconfig",
}

// ReadAll reads every lookup in the catalogue, inside every connected cluster too.
func (c *Client) ReadAll(ctx context.Context) *State {
	state := c.Read(ctx, everyRequest(map[Scope][]string{Management: {""}, PerKind: machineKinds}))
	var connected []string
	for id, cluster := range state.Lists[Clusters].Items {
		if cluster["connected"] == true {
			connected = append(connected, id)
		}
	}
	// In batches, so that the deadline need not grow with the fleet.
	for batch := range slices.Chunk(connected, 8) {
		maps.Copy(state.Lists, c.Read(ctx, everyRequest(map[Scope][]string{PerCluster: batch})).Lists)
	}
	return state
}

func everyRequest(scopes map[Scope][]string) []Request {
	var requests []Request
	for _, lookup := range Catalogue {
		for _, scope := range scopes[lookup.Scope] {
			requests = append(requests, Request{lookup.Name, scope})
		}
	}
	return requests
}
