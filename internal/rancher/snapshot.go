package rancher

import (
	"context"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	snapshotKind    = "cattleguard-snapshot"
	snapshotVersion = 1
)

type snapshotHeader struct {
	Kind    string    `json:"kind"`
	Version int       `json:"version"`
	URL     string    `json:"url"`
	TakenAt time.Time `json:"taken_at"`
}

// Snapshot is live state to be saved in a file.
type Snapshot struct {
	snapshotHeader
	Lookups map[string]List `json:"lookups"`

	redact func(string) string
}

// NewSnapshot wraps state for saving. Write passes every string through redact.
func NewSnapshot(state *State, redact func(string) string) *Snapshot {
	return &Snapshot{snapshotHeader{snapshotKind, snapshotVersion, state.URL, state.ReadAt}, state.Lists, redact}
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
