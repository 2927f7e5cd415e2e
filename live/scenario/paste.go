package scenario

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The comments that tell where a person would put a fix, and which lines they would take out for it.
const (
	pasteMark    = "# paste here"
	replacedMark = "# replaced by the fix"
	// A fix in several parts heads each with where it goes, and a mark ends with the same words: "# paste here in pool work".
	partHeading = "# in "
)

var shellCommand = regexp.MustCompile(`^(terraform|tofu|kubectl|helm) `)

// Paste is what a report tells people to type.
type Paste struct {
	HCL      []string `json:"hcl,omitempty"`
	Commands []string `json:"commands,omitempty"`
	// Options are for the next plan, quoted for a shell.
	Options []string `json:"options,omitempty"`
}

// From takes the part after the first empty line from the fix of each finding that f names.
func (f Fix) From(report Report) (Paste, error) {
	var paste Paste
	var taken []string
	for _, finding := range report.Findings {
		_, typed, found := strings.Cut(finding.Fix, "\n\n")
		if !found || finding.Rule != f.Rule || f.Address != "" && finding.Address != f.Address || slices.Contains(taken, typed) {
			continue
		}
		taken = append(taken, typed)
		for line := range strings.SplitSeq(typed, "\n") {
			switch {
			case shellCommand.MatchString(line):
				paste.Commands = append(paste.Commands, line)
			case strings.HasPrefix(line, "-replace="):
				paste.Options = append(paste.Options, line)
			default:
				paste.HCL = append(paste.HCL, line)
			}
		}
	}
	if len(taken) == 0 {
		return paste, fmt.Errorf("no finding of %s has a fix to paste", strings.TrimSpace(f.Rule+" "+f.Address))
	}
	return paste, nil
}

// Equal is true if both say to type the same.
func (p Paste) Equal(other Paste) bool {
	return slices.Equal(p.HCL, other.HCL) && slices.Equal(p.Commands, other.Commands) && slices.Equal(p.Options, other.Options)
}

// HasPlace is true if a configuration marks a place for the fix.
func HasPlace(configuration string) bool { return strings.Contains(configuration, pasteMark) }

// Into puts the HCL at each marked place of a configuration, or else at its end.
func (p Paste) Into(configuration string) string {
	if !HasPlace(configuration) {
		configuration += "\n" + pasteMark + "\n"
	}
	var result strings.Builder
	for line := range strings.Lines(configuration) {
		switch indent, place, marked := strings.Cut(line, pasteMark); {
		case marked:
			for _, pasted := range p.partsFor(strings.TrimSpace(place)) {
				result.WriteString(indent + pasted + "\n")
			}
		case !strings.Contains(line, replacedMark):
			result.WriteString(line)
		}
	}
	return result.String()
}

// partsFor gives the lines under each heading that names place, or with no place all of them.
func (p Paste) partsFor(place string) (lines []string) {
	heading := ""
	for _, line := range p.HCL {
		if strings.HasPrefix(line, partHeading) {
			heading = line
		}
		if place == "" || heading == "# "+place {
			lines = append(lines, line)
		}
	}
	return lines
}
