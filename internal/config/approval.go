package config

import (
	"regexp"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
)

// placeholder is the reason in a waiver that a report offers.
const placeholder = "Say here why this is intended"

// Approval names one of approvers who has approved the change under review, or says why there is none.
type Approval func(approvers []string) (login string, err error)

var approverPattern = regexp.MustCompile(`^@?[\w-]+(/[\w.-]+|\[bot\])?$`)

// HasPlaceholder is true if nobody has written the waiver's reason.
func (w *Waiver) HasPlaceholder() bool {
	return strings.EqualFold(strings.Join(strings.Fields(strings.Trim(w.Reason, ".…"+curlyQuotes)), " "), placeholder)
}

// vet withholds the added waivers that lack a reason, or the approval that the base commit asks for.
func (c *Config) vet(approval Approval) {
	for _, waiver := range c.Waivers {
		switch {
		case !waiver.Added:
		case waiver.HasPlaceholder():
			waiver.Withheld = "its reason is still the placeholder; write why this is intended"
		case len(c.Approvers) > 0:
			var err error
			if waiver.ApprovedBy, err = approval(c.Approvers); err != nil {
				waiver.Withheld = err.Error()
			}
		}
	}
}

func (p parser) approvers(node *yamlnode.Node) error {
	// Read as absent, an empty list would let every author approve their own waivers.
	if node.Kind != yamlnode.SequenceNode || len(node.Content) == 0 {
		return at(node, "approvers must be a list of logins and teams, as in [LOGIN, ORG/TEAM]")
	}
	for _, item := range node.Content {
		item = resolved(item)
		name := strings.TrimSpace(item.Value)
		if isNull(item) || !approverPattern.MatchString(name) {
			return at(item, "approver %.80q must be a GitHub login, or a team as ORG/TEAM", name)
		}
		p.Approvers = append(p.Approvers, strings.TrimPrefix(name, "@"))
	}
	return nil
}
