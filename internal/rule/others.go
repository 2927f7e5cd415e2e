package rule

import (
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// otherKinds are the values of a trigger's others. A registered server carries a cluster's registration command.
var otherKinds = map[string]func(plan.Infrastructure) plan.Infrastructure{
	"servers": func(all plan.Infrastructure) plan.Infrastructure { return plan.Infrastructure{Servers: all.Servers} },
	"buckets": func(all plan.Infrastructure) plan.Infrastructure { return plan.Infrastructure{Buckets: all.Buckets} },
	"registered servers": func(all plan.Infrastructure) plan.Infrastructure {
		return plan.Infrastructure{Servers: slices.DeleteFunc(slices.Clone(all.Servers), func(s *plan.Server) bool { return !s.IsRegistered() })}
	},
}

// othersIn gives the changes to other providers' resources that the trigger selects.
func (t Trigger) othersIn(p *plan.Plan) []*plan.Change {
	if otherKinds[t.Others] == nil {
		return nil
	}
	return slices.DeleteFunc(otherKinds[t.Others](p.Infrastructure).Changes(), func(change *plan.Change) bool { return !t.selects(change) })
}

// passesOver is true for a gap that is not worth a line. Another provider's resource with no sign of Rancher
// stays not judged, and most plans that have one were never meant to be checked against a server.
func (t Trigger) passesOver(gap Gap) bool {
	noSource := []rancher.Status{rancher.Offline, rancher.NotInSnapshot, rancher.StaleSnapshot, rancher.OtherServer}
	return t.Others != "" && t.Advisory && slices.Contains(noSource, rancher.Status(gap.Code))
}

// otherNouns says which kinds the rule judges.
func (r *Rule) otherNouns() []string {
	return r.collect(func(t Trigger) []string { return strings.Fields(strings.TrimPrefix(t.Others, "registered")) })
}
