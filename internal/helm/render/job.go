// Package render runs charts, which are someone else's code, in a process of their own. Rendered
// objects never leave that process: it answers with what becomes of them.
package render

import "github.com/cattleguard/cattleguard/internal/helm/objects"

// Archive is a packed chart. Digest is the same for the same bytes.
type Archive struct {
	Digest string
	Bytes  []byte
}

// Metadata is what Chart.yaml says.
type Metadata struct {
	Name, Version, KubeVersion string
	Annotations                map[string]string
}

// Job is one install or upgrade.
type Job struct {
	Release, Namespace string
	Kubernetes         string
	// HelmVersion is what templates are told, since Rancher's Helm may be older than the library.
	HelmVersion string
	APIs        objects.APIs
	SkipsSchema bool

	// Revision is the installed release's, or 0 for a new one. Installed has its objects, without their content.
	Revision  int
	Installed []*objects.Object
	// Before has no chart if that, or the values that it runs with, cannot be had.
	Before, After Side
}

// Side is a chart with its values.
type Side struct {
	Chart Archive
	// Values are the user's, as YAML. Added are those that the provider or the cluster puts over them.
	Values string
	Added  map[string]any
}

// Outcome is what a job comes to.
type Outcome struct {
	// Refusal, if set, is why Helm stops before it changes anything.
	Refusal *Refusal
	// IsRendered is false after a refusal, and where it depends on the cluster whether the chart renders.
	IsRendered bool
	Changes    []objects.Change
	// Doubts say what could not be told.
	Doubts  []string
	Ignored []Ignored
	// Defines has the APIs that the release serves afterwards.
	Defines objects.APIs
	// Secrets are the user's values that end up in a Secret.
	Secrets []string
}

// Cause is the kind of a Refusal.
type Cause string

// The causes.
const (
	KubeVersion Cause = "kube-version"
	Schema      Cause = "schema"
	Template    Cause = "template"
)

// Refusal holds none of the user's values.
type Refusal struct {
	Cause Cause `json:"cause"`
	// Place is a template's file and line, or a constraint.
	Place string `json:"place"`
	// Details are the template's own words, or a line for each value that fails the schema.
	Details []string `json:"details"`
	// AsksForAPIs is true if the template that fails looks at what the cluster has.
	AsksForAPIs bool `json:"asks_for_apis"`
}

// Ignored is a value that changes nothing in what the chart renders.
type Ignored struct {
	Key string `json:"key"`
	// IsKnown is true if the chart has the key. Otherwise Nearest is the one most like it, if any is.
	IsKnown bool   `json:"is_known"`
	Nearest string `json:"nearest"`
	// IsDropped is true for a key that only the old chart had.
	IsDropped bool `json:"is_dropped"`
}
