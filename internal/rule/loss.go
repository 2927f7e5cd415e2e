package rule

import (
	"slices"

	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Loss is what becomes of a rule's checks when the token may not read a list.
type Loss int

// The losses, mildest first.
const (
	NoLoss Loss = iota
	LessDetail
	AdvisoryGap
	BlockingGap
)

// Without gives the worst loss of any trigger, for a token that may not read those lookups.
func (r *Rule) Without(lookups []string) (worst Loss) {
	for _, trigger := range r.Triggers {
		for _, lookup := range lookups {
			worst = max(worst, trigger.without(lookup))
		}
	}
	return worst
}

func (t Trigger) without(lookup string) Loss {
	switch {
	case !slices.Contains(t.allLookups(), lookup):
		return NoLoss
	case !slices.Contains(t.needed(), lookup):
		return LessDetail
	case t.excuses(Gap{Code: string(rancher.Forbidden), Lookup: lookup}):
		return AdvisoryGap
	}
	return BlockingGap
}
