package engine

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/membership"
	"github.com/cattleguard/cattleguard/internal/plan"
)

// infrastructure is what built-in rules know of other providers' resources. The files servers.rego
// and backups.rego in policies/lib/machines describe it.
func (v *view) infrastructure() *ast.Term {
	if v.allInfrastructure != nil {
		return v.allInfrastructure
	}
	var servers, buckets []any
	clusters := object{}
	for _, member := range membership.Of(v.Plans, v.Live) {
		switch cluster := member.Cluster; {
		case member.Action != plan.Create && !member.Action.Destroys():
		case cluster != nil:
			if servers = append(servers, v.server(member)); clusters[cluster.Key] == nil {
				clusters[cluster.Key] = v.machinesOf(cluster)
			}
		case len(member.Rivals) > 0:
			servers = append(servers, v.other(member.Plan, &member.Change, object{"rivals": member.Rivals}))
		}
	}
	for i, p := range v.Plans {
		for _, b := range p.Infrastructure.Buckets {
			buckets = append(buckets, v.other(i, &b.Change, object{
				"name": v.text(b.Name), "name_marked": b.NameMarked, "service": b.Service, "redirected": b.Redirected, "keeps_name": b.KeepsName,
			}))
		}
	}
	v.allInfrastructure = v.structure.term(object{"servers": servers, "clusters": clusters, "buckets": buckets})
	return v.allInfrastructure
}

// other adds to some facts the fields that say which change they are about.
func (v *view) other(index int, c *plan.Change, facts object) object {
	facts["plan"], facts["stack"], facts["address"], facts["deposed"] = float64(index), v.Stacks[index], c.Address, c.Deposed
	facts["action"], facts["create_first"] = string(c.Action), c.CreateFirst
	return facts
}

func (v *view) server(m *membership.Member) object {
	name := m.Node()
	if name == "" && len(m.Names) > 0 {
		name = m.Names[0]
	}
	if m.NameMarked {
		name = ""
	}
	return v.other(m.Plan, &m.Change, object{
		"cluster": m.Cluster.Key, "machine": m.Machine.Key, "roles": v.pools.roleSet(m.Machine.Roles),
		"name": v.text(name), "node": v.text(m.Node()), "signs": m.Signs(),
	})
}

func (v *view) machinesOf(cluster *membership.Cluster) object {
	machines := object{}
	for _, machine := range cluster.Machines {
		machines[machine.Key] = object{"count": 1.0, "roles": v.pools.roleSet(machine.Roles), "pooled": machine.Pooled}
	}
	isIncomplete := slices.ContainsFunc(v.Plans, func(p *plan.Plan) bool { return p.Infrastructure.Incomplete })
	return object{"id": cluster.ID, "name": v.text(cluster.Name), "machines": machines, "listed": cluster.IsListed, "incomplete": isIncomplete}
}
