// Package rancher reads live state from a Rancher server, or from a snapshot of one.
package rancher

import (
	"context"
	"time"
)

// Status says how far a lookup can be trusted. Every status but OK is also an unverified check's code.
type Status string

// The statuses. docs/reports.md says what each means to a user.
const (
	OK            Status = "ok"
	Partial       Status = "partial"
	Offline       Status = "offline"
	Unauthorized  Status = "unauthorized"
	Forbidden     Status = "forbidden"
	Unreachable   Status = "unreachable"
	Timeout       Status = "timeout"
	ServerError   Status = "server-error"
	BadResponse   Status = "bad-response"
	Disconnected  Status = "disconnected"
	NotOnServer   Status = "not-on-server"
	OtherServer   Status = "other-server"
	StaleSnapshot Status = "stale-snapshot"
	NotInSnapshot Status = "not-in-snapshot"
)

// Object holds the fields that the catalogue keeps of one Rancher object.
type Object = map[string]any

// List is one lookup's answer. Items may be present under any status: what was seen still counts.
type List struct {
	Status Status            `json:"status"`
	Reason string            `json:"reason,omitempty"`
	Items  map[string]Object `json:"items"`
	// Outdated is true if the list comes from a snapshot of the first edition, which lacks the lookup's added fields.
	Outdated bool `json:"outdated,omitzero"`
	// Edition is that of the snapshot which the list comes from, if that lacks some of the lookup's fields. Otherwise it is 0.
	Edition int `json:"edition,omitzero"`
}

// Request names a lookup and, for a scoped one, the cluster or kind.
type Request struct {
	Name, Scope string
	// Detail is true if no verdict rests on the list. Inside a cluster, it is then not proved whole.
	Detail bool
}

// Key is the request's name in State.Lists and in the policy input.
func (r Request) Key() string {
	if r.Scope == "" {
		return r.Name
	}
	return r.Name + "/" + r.Scope
}

// Mode says where live state came from.
type Mode string

// The modes.
const (
	ModeOffline  Mode = "offline"
	ModeServer   Mode = "server"
	ModeSnapshot Mode = "snapshot"
)

// State is what a source knows about one server.
type State struct {
	Mode Mode
	// URL is the address that was used to reach the server.
	URL    string
	ReadAt time.Time
	Lists  map[string]List
}

// Setting returns one of the settings that the Settings lookup reads.
func (s *State) Setting(name string) string {
	setting := s.Lists[Settings].Items[name]
	if value, _ := setting["value"].(string); value != "" {
		return value
	}
	fallback, _ := setting["default"].(string)
	return fallback
}

// Source answers every request, if only with the reason why it cannot.
type Source interface {
	Read(ctx context.Context, requests []Request) *State
	// Fetch answers by each extra's key.
	Fetch(ctx context.Context, extras []Extra) map[string]List
}

// NoServer is the source of an offline run.
type NoServer struct{}

// Read implements Source.
func (NoServer) Read(_ context.Context, requests []Request) *State {
	state := &State{Mode: ModeOffline, Lists: map[string]List{}}
	for _, request := range requests {
		state.Lists[request.Key()] = offline
	}
	return state
}

// Fetch implements Source.
func (NoServer) Fetch(_ context.Context, extras []Extra) map[string]List {
	lists := map[string]List{}
	for _, extra := range extras {
		lists[extra.Key] = offline
	}
	return lists
}

var offline = List{Status: Offline, Reason: "the run is offline; set RANCHER_URL and RANCHER_TOKEN_KEY, or pass --snapshot"}
