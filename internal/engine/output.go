package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// Finding is what a rule puts in its findings set. docs/policies.md describes the fields.
type Finding struct {
	rule.Ref
	Severity report.Severity `json:"severity"`
	Effect   report.Effect   `json:"effect"`
	Message  string          `json:"message"`
	// Summary says what happens in a few words, without the cluster's name. It heads the finding, and its clusters' rows.
	Summary  string   `json:"summary"`
	Evidence []string `json:"evidence"`
	Fix      string   `json:"fix"`
	// Attribute and Item lead to the line: a dotted path, and the name of a repeated block on it.
	Attribute string `json:"attribute"`
	Item      string `json:"item"`
	// Loses goes into the fingerprint. Formerly is what the first release put there, where that differs.
	Loses    any `json:"loses"`
	Formerly any `json:"formerly"`
	// LosesSealed is set if a marked value went into Loses, and says the same with digests.
	LosesSealed any `json:"-"`
	// Findings with the same Cause are shown as one entry. With Together, their joint message, they become one finding.
	Cause    string `json:"cause"`
	Together string `json:"together"`
	// Deliberate says that the author probably meant it.
	Deliberate bool `json:"deliberate"`
	// Clusters are those that it hits, if not just the change's own. Size says how much it hits.
	Clusters []Cluster `json:"clusters"`
	Size     int       `json:"size"`
	// Everywhere says that it reaches every cluster of the server, without naming them.
	Everywhere bool `json:"everywhere"`
}

// Cluster has no id until it has been created.
type Cluster struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Result is one task's answer. With Err set, the rule has checked nothing.
type Result struct {
	Task     rule.Task
	Findings []Finding
	Gaps     []rule.Gap
	// Account is set for the task of rule.Library.Account.
	Account Account
	Err     error
	// hasOwnGaps is true if the rule worded some of the gaps. The others come from its triggers.
	hasOwnGaps bool
}

// Account says which clusters the changes touch, and what becomes of their machines.
type Account struct {
	Touches []struct {
		Change  rule.Ref `json:"change"`
		Cluster Cluster  `json:"cluster"`
	} `json:"touches"`
	Versions []struct {
		Cluster Cluster `json:"cluster"`
		report.Upgrade
	} `json:"versions"`
	Pools        []Pool        `json:"pools"`
	Overrides    []Override    `json:"overrides"`
	Descriptions []Description `json:"descriptions"`
	// Names has what people call the objects whose ids the changes hold.
	Names []struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	} `json:"names"`
}

// Description says what an object is, in the words that people know.
type Description struct {
	Change rule.Ref `json:"change"`
	// Name takes the place of the object's own.
	Name string `json:"name"`
	// Lines say what matters about it, and take the place of the edits of the attributes that they cover.
	Lines  []string `json:"lines"`
	Covers []string `json:"covers"`
}

// AccountOf picks the account from the results of one world.
func AccountOf(results []Result) Account {
	if at := slices.IndexFunc(results, func(result Result) bool { return result.Task.Rule.IsAccount() }); at >= 0 {
		return results[at].Account
	}
	return Account{}
}

// Override takes the place of a table's row for one change: for an attribute and all below it, or for a row such as (created).
type Override struct {
	Change    rule.Ref `json:"change"`
	Attribute string   `json:"attribute"`
	attribute.Row
	// Detail says more than Text, and may quote the plan.
	Detail string `json:"detail"`
	// Beside leaves the row in place, and adds this one's effect or its reason not to judge.
	Beside bool `json:"beside"`
}

// Pool is what the run does to one pool's machines. Standing ones are neither removed nor rebuilt.
type Pool struct {
	Cluster  Cluster  `json:"cluster"`
	Key      string   `json:"key"`
	Roles    []string `json:"roles"`
	Added    int      `json:"added"`
	Removed  int      `json:"removed"`
	Rebuilt  int      `json:"rebuilt"`
	Standing int      `json:"standing"`
}

// ruleOutput has a list for each set, which is empty if the rule leaves that set undefined.
type ruleOutput struct {
	Findings   [][]Finding     `json:"findings"`
	Unverified [][]rule.Gap    `json:"unverified"`
	Decided    [][]decidedItem `json:"decided"`
}

// decidedItem is a change's ref, or just its address.
type decidedItem struct{ rule.Ref }

func (d *decidedItem) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '"' {
		return json.UnmarshalDecode(decoder, &d.Address)
	}
	return json.UnmarshalDecode(decoder, &d.Ref)
}

func (f Finding) validate() error {
	if !slices.Contains(report.Severities, f.Severity) || f.Message == "" {
		return errors.New("a finding needs a message, and a severity of error, warning or note")
	}
	if f.Effect != "" && !slices.Contains(report.Effects, f.Effect) {
		return fmt.Errorf("a finding's effect must be one of %s", report.Effects)
	}
	return nil
}
