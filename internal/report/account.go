package report

import (
	"cmp"
	"slices"
)

// Effect is what a change does, in one word.
type Effect string

// The effects that the code refers to.
const (
	Destroys Effect = "destroys"
	Grants   Effect = "grants"
	Rebuilds Effect = "rebuilds"
	Shrinks  Effect = "shrinks"
	Restarts Effect = "restarts"
	None     Effect = "none"
)

// Effects lists them all, worst first.
var Effects = []Effect{Destroys, "breaks", "weakens", "revokes", Grants, "refused", "overwrites", Rebuilds, Shrinks, Restarts, "ignored", None}

// Rank is lower for a worse effect. A finding that states none comes last.
func (e Effect) Rank() int {
	if at := slices.Index(Effects, e); at >= 0 {
		return at
	}
	return len(Effects)
}

// Everything stands for all of an object's attributes.
const Everything = "*"

// Change accounts for one resource: each attribute that changes has an effect, or is not judged.
type Change struct {
	Stack   string `json:"stack"`
	Address string `json:"address"`
	Action  string `json:"action"`
	Type    string `json:"type,omitempty"`
	// Name is what people call the object, and Clusters are those that it is in or that use it.
	Name      string   `json:"name,omitempty"`
	Clusters  []string `json:"clusters"`
	MovedFrom string   `json:"moved_from,omitempty"`
	Importing bool     `json:"importing,omitzero"`
	// Summary says what matters about an object that comes or goes. It stands for the edits of the attributes in Summarised.
	Summary    []string `json:"summary,omitempty"`
	Summarised []string `json:"summarised,omitempty"`
	// ID is the object's, if it exists already.
	ID    string `json:"id,omitempty"`
	Edits []Edit `json:"edits"`
	// Objects are what Helm or a manifest changes in the cluster, and Hooks what Helm runs meanwhile.
	Objects  []Object  `json:"objects"`
	Hooks    []Hook    `json:"hooks"`
	Effects  []Outcome `json:"effects"`
	Unjudged []string  `json:"unjudged"`
	// Unchecked are those of Unjudged that a rule would have judged, had its check not been unverified.
	Unchecked []string `json:"unchecked,omitempty"`
	// Reasons say why the others are not judged, where there is more to say than that they have no row.
	Reasons []string `json:"reasons,omitempty"`
	// OtherProvider is true for a resource that is not rancher2's.
	OtherProvider bool `json:"other_provider,omitzero"`
	Blocking      bool `json:"blocking,omitzero"`
}

// Outcome is one effect of a change, and the attributes that have it.
type Outcome struct {
	Effect     Effect   `json:"effect"`
	Attributes []string `json:"attributes"`
	Text       string   `json:"text"`
	// Idle is true for a diff that only the plan has, such as one that the provider shows every time.
	Idle bool `json:"idle,omitzero"`
	// Rule is set if a finding, and not a table, says so.
	Rule string `json:"rule,omitempty"`
}

// Unclassed lists what is not judged, less what the report already shows as not checked.
func (c Change) Unclassed() []string {
	return slices.DeleteFunc(slices.Clone(c.Unjudged), func(path string) bool { return slices.Contains(c.Unchecked, path) })
}

// Unjudged lists the changes with something that nothing judges.
func (r *Report) Unjudged() []Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c Change) bool { return len(c.Unclassed()) == 0 })
}

// Cluster is what the run does to one cluster.
type Cluster struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	Harm
	Version  *Upgrade `json:"version,omitempty"`
	Machines Machines `json:"machines"`
	// Unjudged is true if a change to it is not judged, or not checked, so that it may fare worse.
	Unjudged bool `json:"unjudged,omitzero"`
}

// Harm is the worst that happens to a cluster. It has a Severity and a Size if a finding says so.
type Harm struct {
	Effect   Effect   `json:"effect"`
	Text     string   `json:"text"`
	Severity Severity `json:"severity,omitempty"`
	Size     int      `json:"size,omitzero"`
}

// Worsen takes other's place if that has the worse effect.
func (h *Harm) Worsen(other Harm) {
	if cmp.Or(other.Effect.Rank()-h.Effect.Rank(), other.compare(*h), cmp.Compare(other.Text, h.Text)) < 0 {
		*h = other
	}
}

func (h Harm) compare(other Harm) int {
	return cmp.Or(cmp.Or(h.Severity, Note).rank()-cmp.Or(other.Severity, Note).rank(), h.Effect.Rank()-other.Effect.Rank(), other.Size-h.Size)
}

// Upgrade is a change of Kubernetes version, in either direction.
type Upgrade struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Machines counts each machine once: a rebuilt one is not also restarted.
type Machines struct {
	Added     int `json:"added"`
	Removed   int `json:"removed"`
	Rebuilt   int `json:"rebuilt"`
	Restarted int `json:"restarted"`
}

func machinesOf(clusters []Cluster) (all Machines) {
	for _, cluster := range clusters {
		m := cluster.Machines
		all = Machines{all.Added + m.Added, all.Removed + m.Removed, all.Rebuilt + m.Rebuilt, all.Restarted + m.Restarted}
	}
	return all
}

// Machines adds up those of all clusters.
func (r *Report) Machines() Machines {
	return machinesOf(r.Clusters)
}

// TouchesMachines is also true for a restart of machines that could not be counted.
func (r *Report) TouchesMachines() bool {
	return r.Machines() != Machines{} || slices.ContainsFunc(r.Clusters, func(c Cluster) bool { return c.Effect == Restarts })
}

// finishAccount makes one row of a cluster that several reports have, and puts the worst first.
func (r *Report) finishAccount() {
	var clusters []Cluster
	for _, rows := range groupBy(r.Clusters, func(c Cluster) [2]string { return [2]string{c.ID, c.Name} }) {
		joined := rows[0]
		joined.Machines = machinesOf(rows)
		for _, row := range rows[1:] {
			joined.Worsen(row.Harm)
			joined.Version, joined.Unjudged = cmp.Or(joined.Version, row.Version), joined.Unjudged || row.Unjudged
		}
		clusters = append(clusters, joined)
	}
	r.Clusters = clusters
	slices.SortFunc(r.Clusters, func(a, b Cluster) int {
		return cmp.Or(a.compare(b.Harm), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	slices.SortStableFunc(r.Changes, func(a, b Change) int {
		return cmp.Or(a.worst()-b.worst(), cmp.Compare(a.Stack, b.Stack), cmp.Compare(a.Address, b.Address))
	})
}

// HasEffect is true if the change does more than what is harmless, as a grant does.
func (c Change) HasEffect() bool {
	return c.worst() < None.Rank()
}

func (c Change) worst() int {
	if len(c.Effects) == 0 {
		return None.Rank()
	}
	return c.Effects[0].Effect.Rank()
}
