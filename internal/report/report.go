// Package report holds the result of a run, and writes it in each format.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Version is the JSON format's. It changes only if a field goes or changes its meaning.
const Version = 1

// Edition rises with each release that judges more, or whose reports gain what a baseline is compared by. The earliest reports have none.
const Edition = 2

// Severity says what the apply will do: destroy or fail, disrupt, or nothing harmful.
type Severity string

// The severities, worst first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Severities lists them, worst first.
var Severities = []Severity{Error, Warning, Note}

func (s Severity) rank() int {
	return slices.Index(Severities, s)
}

// Verdict is a run's result. It does not depend on whether the gate is enforced.
type Verdict string

// The verdicts.
const (
	Pass       Verdict = "pass"
	Fail       Verdict = "fail"
	Incomplete Verdict = "incomplete"
)

// Report is the result of a run. docs/reports.md describes its JSON.
type Report struct {
	Version    int          `json:"version"`
	Verdict    Verdict      `json:"verdict"`
	Plans      []Plan       `json:"plans"`
	Clusters   []Cluster    `json:"clusters"`
	Findings   []Finding    `json:"findings"`
	Unverified []Unverified `json:"unverified"`
	Waived     []Waived     `json:"waived"`
	Changes    []Change     `json:"changes"`
	Unplanned  []Unplanned  `json:"unplanned"`
	Errors     []Problem    `json:"errors"`
	Notices    []Notice     `json:"notices"`
	Rules      []Rule       `json:"rules"`
}

// Plan is one plan that was checked.
type Plan struct {
	File  string `json:"file"`
	Stack string `json:"stack"`
	// Edition is per plan, since merging can put several releases' plans in one report.
	Edition int `json:"edition,omitzero"`
	// ID tells one plan from another, wherever they were saved.
	ID              string    `json:"id,omitempty"`
	PlannedAt       time.Time `json:"planned_at,omitzero"`
	ProviderVersion string    `json:"provider_version,omitempty"`
	// Commit is the checkout that the Action took lines from.
	Commit string `json:"commit,omitempty"`
	// Changes counts the changes that rules judge; Checked lists the rules that they triggered.
	Changes int      `json:"changes"`
	Checked []string `json:"checked"`
	// OtherChanges counts the changes to other providers' resources.
	OtherChanges int  `json:"other_changes,omitzero"`
	Live         Live `json:"live"`
}

// Live says where a plan's live state came from.
type Live struct {
	Mode    string    `json:"mode"`
	Server  string    `json:"server,omitempty"`
	Version string    `json:"version,omitempty"`
	ReadAt  time.Time `json:"read_at,omitzero"`
}

// Location is a line in the repository.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Subject is what findings, unverified checks and waived entries have in common.
type Subject struct {
	Rule        string    `json:"rule"`
	Stack       string    `json:"stack"`
	Address     string    `json:"address"`
	Fingerprint string    `json:"fingerprint"`
	Location    *Location `json:"location,omitempty"`
	// Sealed is true if the fingerprint leaves out a marked value, and so is the same for any other.
	Sealed bool `json:"sealed,omitzero"`
}

// Compare orders subjects by where they are.
func (s Subject) Compare(other Subject) int {
	return cmp.Or(cmp.Compare(s.Stack, other.Stack), cmp.Compare(s.Address, other.Address),
		cmp.Compare(s.Rule, other.Rule), cmp.Compare(s.Fingerprint, other.Fingerprint))
}

// Finding is something that the apply will do.
type Finding struct {
	Subject
	Severity Severity `json:"severity"`
	Effect   Effect   `json:"effect,omitempty"`
	// Clusters names those that it hits, and Size says how much it hits.
	Clusters []string `json:"clusters"`
	Size     int      `json:"size,omitzero"`
	// Members are the subjects that it stands for, where one cause shows in several resources.
	Members []Subject `json:"members,omitempty"`
	// Summary says what happens in a few words, without the cluster's name.
	Summary  string   `json:"summary,omitempty"`
	Message  string   `json:"message"`
	Evidence []string `json:"evidence"`
	// Fix is prose and then, after an empty line, anything to type.
	Fix string `json:"fix"`
	// Cause is the same for one rule's findings that belong in one entry.
	Cause        string `json:"cause,omitempty"`
	Blocking     bool   `json:"blocking"`
	AlwaysBlocks bool   `json:"always_blocks,omitzero"`
	// Deliberate findings are probably what the author meant, so their waiver comes before their fix.
	Deliberate bool `json:"deliberate,omitzero"`
	// FailOn is set where its clusters' own decides whether it blocks. SetAt is the entry that gave that, or its severity.
	FailOn string    `json:"fail_on,omitempty"`
	SetAt  *Location `json:"set_at,omitempty"`
	// Waiver is the configuration that accepts this finding. Covers has what it hides, if the waiver accepts that too.
	Waiver string   `json:"waiver,omitempty"`
	Covers []string `json:"covers,omitempty"`
}

// Unverified is a check that could not be made.
type Unverified struct {
	Subject
	Code   string `json:"code"`
	Reason string `json:"reason"`
	Lookup string `json:"lookup,omitempty"`
	// Advisory checks block only under --strict.
	Advisory bool `json:"advisory"`
	Blocking bool `json:"blocking"`
	// Waiver is the configuration that accepts this check, and the others that have its cause.
	Waiver string `json:"waiver,omitempty"`
}

// Waived is a finding, or with Code an unverified check, that a waiver accepts.
type Waived struct {
	Subject
	Severity Severity  `json:"severity,omitempty"`
	Code     string    `json:"code,omitempty"`
	Message  string    `json:"message"`
	Evidence []string  `json:"evidence"`
	Reason   string    `json:"reason"`
	Expires  string    `json:"expires,omitempty"`
	WaivedAt Location  `json:"waived_at"`
	Members  []Subject `json:"members,omitempty"`
	// Added is true if the pull request under review adds the waiver.
	Added bool `json:"added,omitzero"`
	// ApprovedBy is the approver who let an added waiver count.
	ApprovedBy string `json:"approved_by,omitempty"`
}

// Problem is something that kept the run from checking.
type Problem struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

// The kinds of notice.
const (
	ExpiredWaiver = "expired-waiver"
	UnusedWaiver  = "unused-waiver"
	SkippedFile   = "skipped-file"
	NotYetActive  = "not-yet-active"
	LooseWaiver   = "loose-waiver"
	PolicyDoubt   = "policy-doubt"
	// WithheldWaiver is one that a pull request adds, and that lacks its reason or its approval.
	WithheldWaiver    = "withheld-waiver"
	PlaceholderReason = "placeholder-reason"
	UnreadCluster     = "unread-cluster"
	UnmatchedCluster  = "unmatched-cluster"
	// GuessableWaiver has a fingerprint that was made from a marked value.
	GuessableWaiver = "guessable-waiver"
	NoCheckout      = "no-checkout"
	RuleIDTaken     = "rule-id-taken"
)

// Notice is worth telling and changes no verdict.
type Notice struct {
	Kind     string   `json:"kind"`
	Message  string   `json:"message"`
	Location Location `json:"location"`
}

// NewNotice formats one. A line of 0 stands for the whole file.
func NewNotice(kind, file string, line int, format string, args ...any) Notice {
	return Notice{Kind: kind, Location: Location{File: file, Line: line}, Message: strings.TrimSpace(fmt.Sprintf(format, args...))}
}

// Rule describes a rule that the report mentions, so that a saved report stands on its own.
type Rule struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description"`
}

// NotReviewed stands where a finding has its rule, for what goes beyond the baseline. Nothing waives it or lets it pass.
var NotReviewed = Rule{
	ID: "not-reviewed", Title: "The apply does more than was reviewed",
	Description: "The plan has an effect that the baseline report lacks, so nobody has approved it. " +
		"Have this plan reviewed, and give its report to --baseline.",
}

// OwnChecks are named in reports as rules are, though no policy makes them.
func OwnChecks() []Rule {
	return []Rule{notPlanned, NotReviewed}
}

// Failed is the report of a run that could not start.
func Failed(err error) *Report {
	r := &Report{}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		r.Errors = append(r.Errors, Problem{Message: line})
	}
	r.Finish()
	return r
}

// Finish puts every list in its one order, and works out the verdict.
func (r *Report) Finish() {
	r.Version = Version
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(a.harm().compare(b.harm()), a.Compare(b.Subject), cmp.Compare(a.Message, b.Message))
	})
	slices.SortStableFunc(r.Unverified, func(a, b Unverified) int { return a.Compare(b.Subject) })
	slices.SortStableFunc(r.Waived, func(a, b Waived) int { return a.Compare(b.Subject) })
	slices.SortStableFunc(r.Rules, func(a, b Rule) int { return cmp.Compare(a.ID, b.ID) })
	r.Rules = slices.CompactFunc(r.Rules, func(a, b Rule) bool { return a.ID == b.ID })
	r.Findings = slices.CompactFunc(r.Findings, func(a, b Finding) bool { return a.Compare(b.Subject) == 0 && a.Message == b.Message })
	r.Unverified = slices.CompactFunc(r.Unverified, func(a, b Unverified) bool { return a.Compare(b.Subject) == 0 })
	r.finishAccount()
	r.Notices, r.Errors = distinct(r.Notices), distinct(r.Errors)
	switch {
	case r.Blocked() || r.Count(Error) > 0:
		r.Verdict = Fail
	case r.CountUnverified()+len(r.Errors) > 0 || r.BlockedByGap():
		r.Verdict = Incomplete
	default:
		r.Verdict = Pass
	}
}

// Blocked is true if a finding fails the run.
func (r *Report) Blocked() bool {
	return slices.ContainsFunc(r.Findings, func(finding Finding) bool { return finding.Blocking })
}

// BlockedByGap is true if something that was not checked, or not judged, fails the run.
func (r *Report) BlockedByGap() bool {
	return slices.ContainsFunc(r.Unverified, func(check Unverified) bool { return check.Blocking }) ||
		slices.ContainsFunc(r.Changes, func(change Change) bool { return change.Blocking })
}

// Count returns the number of findings of a severity.
func (r *Report) Count(severity Severity) (count int) {
	for _, finding := range r.Findings {
		if finding.Severity == severity {
			count++
		}
	}
	return count
}

// CountUnverified leaves out the advisory checks.
func (r *Report) CountUnverified() (count int) {
	for _, check := range r.Unverified {
		if !check.Advisory {
			count++
		}
	}
	return count
}

func (f Finding) harm() Harm {
	return Harm{Effect: f.Effect, Severity: f.Severity, Size: f.Size}
}

// distinct drops repeats and keeps the order.
func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
