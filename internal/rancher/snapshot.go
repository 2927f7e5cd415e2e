package rancher

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	snapshotKind    = "cattleguard-snapshot"
	snapshotVersion = 1
)

// The edition rises when lookups gain fields, which older releases can pass over. A snapshot of the first states none.
const (
	firstEdition = iota + 1
	secondEdition
	thirdEdition
	fourthEdition

	snapshotEdition = fourthEdition
)

type snapshotHeader struct {
	Kind    string    `json:"kind"`
	Version int       `json:"version"`
	Edition int       `json:"edition"`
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
	return &Snapshot{snapshotHeader{snapshotKind, snapshotVersion, snapshotEdition, state.URL, state.ReadAt}, state.Lists, redact}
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
	"harvesterconfig", "linodeconfig", "nutanixconfig", "openstackconfig", "vmwarevsphereconfig",
}

// ReadAll reads every lookup in the catalogue, inside every connected cluster too.
func (c *Client) ReadAll(ctx context.Context) *State {
	state := c.Read(ctx, everyRequest(map[Scope][]string{Management: {""}, PerKind: machineKinds, PerDistribution: {"k3s", "rke2"}}))
	maps.Copy(state.Lists, c.Read(ctx, everyRequest(map[Scope][]string{PerNamespace: workspaces(state)})).Lists)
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
	for batch := range slices.Chunk(indexedRepositories(state, connected), 8) {
		maps.Copy(state.Lists, c.Read(ctx, everyRequest(map[Scope][]string{PerRepository: batch})).Lists)
	}
	return state
}

// workspaces are the namespaces that hold clusters, and the one where a new cluster goes by default.
func workspaces(state *State) []string {
	names := map[string]bool{"fleet-default": true}
	for id := range state.Lists[ProvisioningClusters].Items {
		namespace, _, _ := strings.Cut(id, "/")
		names[namespace] = true
	}
	return slices.Sorted(maps.Keys(names))
}

func everyRequest(scopes map[Scope][]string) []Request {
	var requests []Request
	for _, lookup := range Catalogue {
		for _, scope := range scopes[lookup.Scope] {
			requests = append(requests, Request{Name: lookup.Name, Scope: scope})
		}
	}
	return requests
}

// Warnings has one line for each cause that left a lookup incomplete.
func (s *Snapshot) Warnings() []string {
	type cause struct {
		reason          string
		names, clusters []string
	}
	causes := map[string]*cause{}
	for _, key := range slices.Sorted(maps.Keys(s.Lookups)) {
		name, scope, _ := strings.Cut(key, "/")
		list := s.Lookups[key]
		lookup, isLookup := Find(name)
		// The read-only role is meant to leave these out, and some of the extras.
		if list.Status == OK || list.Status == Partial && lookup.AdminOnly || !isLookup && list.Status == Forbidden {
			continue
		}
		// Reasons name their cluster, so they differ where the cause does not.
		found := causes[string(list.Status)]
		if found == nil {
			found = &cause{reason: list.Reason}
			causes[string(list.Status)] = found
		}
		found.names = append(found.names, name)
		if lookup.Scope == PerCluster && !slices.Contains(found.clusters, scope) {
			found.clusters = append(found.clusters, scope)
		}
	}
	var lines []string
	for _, status := range slices.Sorted(maps.Keys(causes)) {
		found := causes[status]
		what := firstFew(slices.Compact(found.names))
		if len(found.clusters) > 0 {
			what += " (in " + firstFew(found.clusters) + ")"
		}
		lines = append(lines, s.redact(fmt.Sprintf("checks that need %s will be unverified: %s", what, found.reason)))
	}
	return lines
}

func firstFew(names []string) string {
	const shown = 3
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
