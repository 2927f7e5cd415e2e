// Package scenario reads the live suite's scenarios, and holds a report and an apply against them.
package scenario

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// Folder holds the scenarios, from the repository's root.
const Folder = "live/scenarios"

// NamePlaceholder stands, in scenario.yaml, for the name that a run gives its objects.
const NamePlaceholder = "${name}"

// Scenario is a folder's scenario.yaml. docs/contributing/live.md describes its fields.
type Scenario struct {
	Name  string `json:"-"`
	Dir   string `json:"-"`
	Story string `json:"story"`
	// Alone is for a scenario that changes what the whole server shares.
	Alone bool `json:"alone"`
	// Needs names the optional parts of a server that it cannot do without.
	Needs []string `json:"needs"`
	// Watch gives the Kubernetes paths of objects that are in no state, by a name for each.
	Watch map[string]string `json:"watch"`
	// NotApplied says why only the fix can be applied.
	NotApplied string `json:"not_applied"`
	Expectation
	Fix *Fix `json:"fix"`
}

// Expectation is what the checker should say of a plan, and what applying it should do.
type Expectation struct {
	Findings []ExpectedFinding `json:"findings"`
	// Unverified has the rule of each unverified check that blocks.
	Unverified []string `json:"unverified"`
	// Account gives pieces of text that a change's entry in the report must hold, by its address.
	Account map[string][]string `json:"account"`
	// NotJudged has the address of each app in Outcome.Releases of which the report leaves a part not judged.
	NotJudged []string        `json:"not_judged"`
	Outcome   ExpectedOutcome `json:"outcome"`
}

// ExpectedFinding describes one finding.
type ExpectedFinding struct {
	Rule     string   `json:"rule"`
	Severity string   `json:"severity"`
	Address  string   `json:"address"`
	Mentions []string `json:"mentions"`
	// Unseen says what part of the harm needs machines. The apply does not confirm such a finding.
	Unseen string `json:"unseen"`
}

// ExpectedOutcome describes an apply. Gone, Erased, Pools and Stalled are complete; the rest must be among what is seen.
type ExpectedOutcome struct {
	// Refused is a piece of the error.
	Refused string                        `json:"refused"`
	Created []string                      `json:"created"`
	Gone    []string                      `json:"gone"`
	Erased  map[string][]string           `json:"erased"`
	Set     map[string]map[string]string  `json:"set"`
	Pools   map[string]outcome.PoolChange `json:"pools"`
	Stalled []string                      `json:"stalled"`
	Pending []string                      `json:"pending"`
	// Releases has every app that Helm installs or upgrades, by its address. Each Refused is a piece of the error.
	Releases map[string]outcome.Release `json:"releases"`
	// Observed has every line that observe.sh prints, in order.
	Observed []string `json:"observed"`
}

// Fix names the findings whose fix is pasted, and what is expected of the plan made after that.
type Fix struct {
	Rule    string `json:"rule"`
	Address string `json:"address"`
	Expectation
}

// Load reads a scenario for the run that calls its objects runName.
func Load(root, name, runName string) (Scenario, error) {
	s := Scenario{Name: name, Dir: filepath.Join(root, Folder, name)}
	text, err := os.ReadFile(filepath.Join(s.Dir, "scenario.yaml"))
	if err != nil {
		return s, err
	}
	if err := yaml.UnmarshalStrict([]byte(strings.ReplaceAll(string(text), NamePlaceholder, runName)), &s); err != nil {
		return s, fmt.Errorf("%s: %w", name, err)
	}
	if err := s.validate(); err != nil {
		return s, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// All reads every scenario, in the order of their names.
func All(root string) ([]Scenario, error) {
	entries, err := os.ReadDir(filepath.Join(root, Folder))
	if err != nil {
		return nil, err
	}
	scenarios := make([]Scenario, len(entries))
	for i, entry := range entries {
		if scenarios[i], err = Load(root, entry.Name(), NamePlaceholder); err != nil {
			return nil, err
		}
	}
	return scenarios, nil
}

func (s Scenario) validate() error {
	switch {
	case s.Story == "":
		return errors.New("it has no story")
	case s.NotApplied != "" && s.Fix == nil:
		return errors.New("it applies nothing: not_applied needs a fix")
	case s.Fix != nil && s.Fix.Rule == "":
		return errors.New("its fix names no rule")
	}
	return nil
}

// AppliedByHelm is true of a scenario in which Helm stands in for Rancher's pod.
func (s Scenario) AppliedByHelm() bool { return len(s.Outcome.Releases) > 0 }

// Variant is one of the ways in which a scenario runs, each from a fresh start.
type Variant string

// The variants: the change as it is written, and with the checker's fix pasted in.
const (
	Written Variant = "written"
	Fixed   Variant = "fixed"
)

// Variants lists the scenario's runs.
func (s Scenario) Variants() (variants []Variant) {
	if s.NotApplied == "" {
		variants = append(variants, Written)
	}
	if s.Fix != nil {
		variants = append(variants, Fixed)
	}
	return variants
}

// Applied is what is expected of the plan that a variant applies.
func (s Scenario) Applied(variant Variant) Expectation {
	if variant == Fixed {
		return s.Fix.Expectation
	}
	return s.Expectation
}
