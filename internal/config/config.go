// Package config reads .cattleguard.yaml: waivers, who approves them, and severity overrides.
package config

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"sigs.k8s.io/yaml"
)

const (
	// FileName is what a run looks for, from a stack's folder upwards.
	FileName = ".cattleguard.yaml"
	// Off is the severity that switches a rule off.
	Off = "off"
)

// Config is one file's settings.
type Config struct {
	// Severities maps a rule's id to error, warning, note or Off.
	Severities map[string]string
	Clusters   []*ClusterEntry
	Waivers    []*Waiver
	// Approvers are the logins, and teams as ORG/TEAM, one of whom must approve a waiver that a pull request adds.
	Approvers []string
	// WaitingIn names the file, if a pull request makes changes to it that count only once merged.
	WaitingIn string
}

// Waiver accepts findings and unverified checks. An empty field matches anything.
type Waiver struct {
	Terms
	File string
	Line int
	// Added is true if the pull request under review adds it.
	Added bool
	// Withheld says why an added waiver does not count, and ApprovedBy whose approval lets it.
	Withheld, ApprovedBy string

	rule, address *regexp.Regexp
}

// Terms are a waiver as it is written.
type Terms struct {
	Rule, Stack, Address, Fingerprint string
	// Code limits the waiver to unverified checks with that code.
	Code   string
	Reason string
	// Expires is the last day, in UTC, on which the waiver holds.
	Expires string
}

// Entry is a finding or, with a Code, an unverified check.
type Entry struct {
	Rule, Stack, Address, Fingerprint, Code string
	// Earlier are the fingerprints that earlier releases gave the entry, which stored waivers have.
	Earlier []string
}

// Covers reports whether the waiver is about entry, expired or not.
func (w *Waiver) Covers(entry Entry) bool {
	return (w.Fingerprint == "" || w.Fingerprint == entry.Fingerprint || slices.Contains(entry.Earlier, w.Fingerprint)) &&
		(w.Code == "" || w.Code == entry.Code) && w.rule.MatchString(entry.Rule) && w.address.MatchString(entry.Address) && w.AppliesTo(entry.Stack)
}

// AppliesTo reports whether the waiver is for a stack.
func (w *Waiver) AppliesTo(stack string) bool {
	// A lone * means every stack, as it means every rule and every address.
	return w.Stack == "" || w.Stack == "*" || w.Stack == stack || doublestar.MatchUnvalidated(w.Stack, stack)
}

// Expired reports whether the waiver's last day is over.
func (w *Waiver) Expired(now time.Time) bool {
	return w.Expires != "" && now.UTC().Format(time.DateOnly) > w.Expires
}

// wildcard compiles a pattern in which only * and ? are special, since addresses hold brackets.
func wildcard(pattern string) *regexp.Regexp {
	if pattern == "" {
		pattern = "*"
	}
	quoted := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?"))
	return regexp.MustCompile(`(?s)^` + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(quoted) + `$`)
}

// Suggest writes the configuration that accepts entry and nothing else.
func Suggest(entry Entry) string {
	// The fingerprint is enough by itself, so a name that would not read back the same is left out.
	if !readsBack(entry.Address) {
		entry.Address = ""
	}
	if !readsBack(entry.Stack) || !doublestar.ValidatePattern(entry.Stack) || path.Clean(entry.Stack) != entry.Stack {
		entry.Stack = ""
	}
	var out strings.Builder
	out.WriteString("waivers:\n")
	indent := "  - "
	for _, field := range [][2]string{
		{"rule", entry.Rule}, {"stack", entry.Stack}, {"address", entry.Address},
		{"code", entry.Code}, {"fingerprint", entry.Fingerprint}, {"reason", placeholder},
	} {
		if field[1] != "" {
			out.WriteString(indent + field[0] + ": " + scalar(field[1]) + "\n")
			indent = "    "
		}
	}
	return out.String()
}

func readsBack(value string) bool {
	isOdd := func(c rune) bool { return !unicode.IsPrint(c) || strings.ContainsRune(curlyQuotes+"\ufffd", c) }
	return strings.TrimSpace(value) == value && !strings.ContainsFunc(value, isOdd)
}

// plainScalar needs no quotes: the separator rules out words such as "no" and "null".
var plainScalar = regexp.MustCompile(`^[A-Za-z]\w*[-._/ ][\w./ "\[\]-]*[\w\]]$`)

func scalar(value string) string {
	if plainScalar.MatchString(value) {
		return value
	}
	// A string always marshals. Long ones come back folded, and are indented to stay inside the item.
	quoted, _ := yaml.Marshal(value)
	return strings.ReplaceAll(strings.TrimSuffix(string(quoted), "\n"), "\n", "\n    ")
}
