// Package plan turns the bytes of a Terraform or OpenTofu plan into redacted changes.
package plan

import (
	"cmp"
	"strings"
	"time"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// Action is what the apply does to one object, in one word.
type Action string

// Forgetting an object while creating its successor counts as Create: nothing is destroyed.
const (
	NoOp    Action = "no-op"
	Create  Action = "create"
	Update  Action = "update"
	Delete  Action = "delete"
	Replace Action = "replace"
	Forget  Action = "forget"
)

// Actions lists every Action.
var Actions = []Action{NoOp, Create, Update, Delete, Replace, Forget}

// Unknown stands in After for each value that is not known until apply.
const Unknown = secret.Unknown

// Known gives a string value, or "" for any other value and for one that is not known until apply.
func Known(value any) string {
	if text, _ := value.(string); text != Unknown {
		return text
	}
	return ""
}

// Plan is what rules can know about one plan. The JSON names are those of the policy input.
type Plan struct {
	Errored          bool   `json:"errored"`
	TerraformVersion string `json:"terraform_version"`
	// ProviderVersion is the rancher2 version, or empty where neither lock file nor constraint pins it.
	ProviderVersion string `json:"provider_version"`
	// OpenTofu is true where the lock file shows that it, and not Terraform, made the plan.
	OpenTofu bool `json:"opentofu"`
	// Deferred are the changes that Terraform put off until a later plan.
	Deferred []Deferred `json:"deferred"`
	// DeferredReads are the data sources that are only read during the apply.
	DeferredReads []string `json:"deferred_reads"`
	// OtherCreations are the types of other providers that the plan creates.
	OtherCreations []string `json:"other_creations"`
	// State is filled in for a plan that errored, since such a plan lists no changes.
	State []Resource `json:"state"`

	Changes []*Change `json:"-"`
	// Others is what the plan does to other providers' resources.
	Others         Others         `json:"-"`
	Infrastructure Infrastructure `json:"-"`
	MadeAt         time.Time      `json:"-"`
	// Hosts are the servers that the provider blocks name; empty if any of them cannot be told.
	Hosts []string `json:"-"`
	// Whole is the plan as Terraform wrote it, redacted. It is only kept on request.
	Whole map[string]any `json:"-"`
}

// Others lists the deletions and replacements of other providers' resources, and counts their other changes.
type Others struct {
	Destroyed []Other
	Changed   int

	created []string
}

// Other is a change to another provider's resource.
type Other struct {
	Address, Deposed string
	Action           Action
}

// Deferred is a change that the plan cannot describe yet.
type Deferred struct {
	Address string `json:"address"`
	Reason  string `json:"reason"`
}

// Resource is an object in the prior state.
type Resource struct {
	Address string         `json:"address"`
	Type    string         `json:"type"`
	Values  map[string]any `json:"values"`
	Config  map[string]any `json:"config"`
}

// Change is one managed resource in the plan. Attribute paths are dotted and have no list
// indexes: "rke_config.machine_pools.quantity".
type Change struct {
	Address string `json:"address"`
	// Block is Address without count and for_each keys.
	Block       string `json:"block"`
	Type        string `json:"type"`
	Action      Action `json:"action"`
	CreateFirst bool   `json:"create_first"`
	Reason      string `json:"reason"`
	Deposed     string `json:"deposed"`
	MovedFrom   string `json:"moved_from"`
	Importing   bool   `json:"importing"`
	// RemovedFrom is what a removed block would name: the outermost module, or the block, that is gone from the configuration.
	RemovedFrom string `json:"removed_from"`
	// ID is the object's id before the change, and Cluster the id of the cluster that it lives in.
	ID      string `json:"id"`
	Cluster string `json:"cluster"`

	Before map[string]any `json:"before"`
	After  map[string]any `json:"after"`
	// Config holds the block's literal values, and Unknown for its other expressions.
	Config map[string]any `json:"config"`

	// Changed holds the paths that differ, with their parents; Drifted those changed outside Terraform.
	Changed map[string]bool `json:"changed"`
	Drifted map[string]bool `json:"drifted"`
	// Restored holds the drifted machine settings that the apply puts back as they were last applied.
	Restored map[string]bool `json:"-"`
	// Opaque maps each changed path that cannot be read to "unknown" or "sensitive".
	Opaque       map[string]string `json:"opaque"`
	ReplacePaths []string          `json:"replace_paths"`
	// Sources maps each attribute that forces a replacement, or is not known until apply, to the blocks that its value comes from.
	Sources map[string][]string `json:"sources"`
	// DependsOn are the blocks that this object depended on at its last apply.
	DependsOn []string `json:"depends_on"`
	// CredentialOf names who signs in with this object, if it is a token in use: "provider" or "check".
	CredentialOf string `json:"credential_of"`

	// Outlines holds, by side and path, the keys of YAML strings that are sensitive or not known until apply, and a cluster's chart values.
	Outlines Outlines `json:"outlines"`
	// PasswordLength is all that rules may know of a password that the change sets.
	PasswordLength int `json:"password_length"`
	// PasswordIsName says that the password is the user's name.
	PasswordIsName bool `json:"password_is_name"`
	// Content describes the data that the change sets.
	Content Content `json:"content"`

	// Edits are the single attributes that the change sets, with lists matched by name.
	Edits []Edit `json:"-"`
	// HelmEdits has, for an edit of an app's values or a manifest, the keys that differ. It holds only what a report may show.
	// The keys of a cluster's chart values are among Edits.
	HelmEdits map[string][]Edit `json:"-"`
	// HelmTexts has the Helm values and manifests in clear, by path. They are for rendering, and no policy or report gets them.
	HelmTexts map[string]HelmText `json:"-"`
	// Sealed is the change with a digest for each value that Terraform marks as sensitive. It is nil
	// if those are all credentials, which are digests here already.
	Sealed *Change `json:"-"`
	// Marked holds the paths at which Sealed hides a value, with the strings among those values.
	Marked map[string][]string `json:"-"`
	// Unchanged holds attributes whose value Before and After share. It only saves work.
	Unchanged map[string]bool `json:"-"`
	// Hosts are the servers that this resource's provider may name; empty where that cannot be told.
	Hosts []string `json:"-"`

	// Compare sets these, so that each is worked out once.
	pools    func() PoolSides
	settings func() (before, after Settings)
}

// Destroys is true if the apply deletes the object, whether or not it then makes a new one.
func (a Action) Destroys() bool {
	return a == Delete || a == Replace
}

// IsRancher is true for a resource of the rancher2 provider.
func (c *Change) IsRancher() bool {
	return strings.HasPrefix(c.Type, providerPrefix)
}

// IsAccounted is true for a change that the report must account for.
func (c *Change) IsAccounted() bool {
	return c.IsRancher() && c.Action != NoOp
}

// IsListed is also true for an object that only moves, or is imported.
func (c *Change) IsListed() bool {
	return c.IsAccounted() || c.IsRancher() && (c.MovedFrom != "" || c.Importing)
}

// IsMarked is true if Terraform marks the attribute, a block that holds it, or a part of it.
func (c *Change) IsMarked(path string) bool {
	for marked := range c.Marked {
		if Overlap(marked, path) {
			return true
		}
	}
	return c.HelmTexts[ChartValuesPath].IsMarked && strings.HasPrefix(path, ChartValuesPath+".")
}

// Seal returns the plan as a policy may see it: with no marked value in clear.
func (p *Plan) Seal() *Plan {
	sealed := *p
	sealed.Changes = make([]*Change, len(p.Changes))
	for i, change := range p.Changes {
		sealed.Changes[i] = cmp.Or(change.Sealed, change)
	}
	return &sealed
}
