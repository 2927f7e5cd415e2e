// Package helm works out what Helm, or a cluster's manifest, will do to objects. It judges none of it.
package helm

import (
	"fmt"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/helm/render"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Source says what applies a release's objects.
type Source string

// The sources.
const (
	// App is a rancher2_app_v2, or the chart of resource definitions that it brings along.
	App Source = "app"
	// Bundled is one of RKE2's own charts, which a cluster's chart_values configure.
	Bundled Source = "bundled"
	// Manifest is a cluster's additional_manifest.
	Manifest Source = "manifest"
)

// Release is what one change does to one set of objects. The JSON names are those that built-in rules read.
type Release struct {
	Source Source `json:"source"`
	// Cluster is the id of the cluster that the objects are in. A cluster that is new has none.
	Cluster   string `json:"cluster"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Chart     string `json:"chart"`
	Version   string `json:"version"`
	// Kubernetes is the version that the cluster runs.
	Kubernetes string `json:"kubernetes"`
	IsNew      bool   `json:"is_new"`
	// IsMarked is true if Terraform marks the values as sensitive. No number from them may be printed then.
	IsMarked bool `json:"is_marked"`

	// IsRead is true if the objects are known, apart from what Doubts say.
	IsRead  bool             `json:"is_read"`
	Objects []objects.Change `json:"objects"`
	Ignored []render.Ignored `json:"ignored"`
	Refusal *render.Refusal  `json:"refusal,omitzero"`
	// Stranded are installed objects whose API the cluster no longer has.
	Stranded []*objects.Object `json:"stranded"`
	// Unsupported are the ranges in the chart's annotations that this server or cluster is outside of.
	Unsupported []Unsupported `json:"unsupported"`

	// Doubts are whole sentences that say what is not known.
	Doubts []string `json:"doubts"`
	// Failure is set if that is because Rancher failed to answer.
	Failure *Failure `json:"failure,omitzero"`
}

// Unsupported is a version of "Kubernetes" or "Rancher" that a chart says it is not made for.
type Unsupported struct {
	Product string `json:"product"`
	Wanted  string `json:"wanted"`
	Found   string `json:"found"`
}

// Failure is an unverified check's code and reason.
type Failure struct {
	Code   rancher.Status `json:"code"`
	Reason string         `json:"reason"`
}

func (r *Release) doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, fmt.Sprintf(format, args...))
}

// notRendered says why, and is false for the caller to return.
func (r *Release) notRendered(format string, args ...any) bool {
	r.doubt("The chart was not rendered: %s.", fmt.Sprintf(format, args...))
	return false
}

// has reports whether a list that rendering takes could be read, and otherwise says why not.
func (r *Release) has(list rancher.List) bool {
	switch list.Status {
	case rancher.OK:
		return true
	case rancher.ServerError, rancher.Timeout, rancher.Unreachable, rancher.Unauthorized, rancher.BadResponse:
		r.Failure = &Failure{Code: list.Status, Reason: list.Reason}
	}
	return r.notRendered("%s", list.Reason)
}
