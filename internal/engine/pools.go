package engine

import (
	"maps"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// poolEncoder turns pools into OPA's values, each pool once. policies/lib/machines/pools.rego describes the result.
type poolEncoder struct {
	*encoder
	pools map[*plan.Pool]*ast.Term
	roles map[plan.Roles]*ast.Term
}

func newPoolEncoder(values *encoder) *poolEncoder {
	return &poolEncoder{values, map[*plan.Pool]*ast.Term{}, map[plan.Roles]*ast.Term{}}
}

func (e *poolEncoder) ofChange(c *plan.Change) *ast.Term {
	sides := c.Pools()
	fields := e.sides(sides)
	fields["repeated"] = sides.After.RepeatedKeys()
	if matched, ok := c.MatchPools(sides); ok {
		fields["matched"] = e.sides(matched)
	}
	return e.term(fields)
}

// withPools adds to each of a lookup's objects its pools, or the pool that it is.
func (e *poolEncoder) withPools(lookup string, items map[string]rancher.Object) map[string]rancher.Object {
	if lookup != rancher.ProvisioningClusters && lookup != "node_pools" && lookup != "nodes" {
		return items
	}
	extended := make(map[string]rancher.Object, len(items))
	for id, item := range items {
		fields := make(object, len(item)+1)
		maps.Copy(fields, item)
		if lookup == rancher.ProvisioningClusters {
			fields["pools"] = e.byKey(plan.LivePools(item))
		} else {
			fields["pool"] = e.pool(plan.NodePool(id, item))
		}
		extended[id] = fields
	}
	return extended
}

func (e *poolEncoder) sides(sides plan.PoolSides) object {
	return object{"before": e.byKey(sides.Before), "after": e.byKey(sides.After)}
}

// byKey encodes each key as a value, since it is one and may be a secret's copy.
func (e *poolEncoder) byKey(pools plan.Pools) *ast.Term {
	byKey := ast.NewObject()
	for _, pool := range pools {
		byKey.Insert(e.text(pool.Key), e.pool(pool))
	}
	return ast.NewTerm(byKey)
}

func (e *poolEncoder) pool(p *plan.Pool) *ast.Term {
	if known := e.pools[p]; known != nil {
		return known
	}
	name := p.Name
	if e.hide != nil {
		name = e.hide(name)
	}
	fields := object{"name": ast.StringTerm(p.Noun + " " + name), "count": ast.InternedTerm(p.Count), "roles": e.roleSet(p.Roles)}
	if p.CountHidden {
		fields["count"] = ast.StringTerm("unknown")
	}
	if p.Drain != nil {
		fields["drain"] = *p.Drain
	}
	if p.Template != nil {
		fields["template"] = p.Template
	}
	if p.Machines != nil {
		addMachines(fields, p.Machines)
	}
	e.pools[p] = e.term(fields)
	return e.pools[p]
}

func addMachines(fields object, m *plan.Machines) {
	fields["kind"], fields["config"], fields["credential"], fields["paused"] = m.Kind, m.Config, m.Credential, m.Paused
	if len(m.Taints) > 0 {
		fields["taints"] = mapSlice(m.Taints, func(t plan.Taint) any { return object{"key": t.Key, "value": t.Value, "effect": t.Effect} })
	}
	if len(m.Labels) > 0 {
		fields["machine_labels"] = m.Labels
	}
	if m.Autoscaling != nil {
		fields["autoscaling"] = object{"min": float64(m.Autoscaling.Min), "max": float64(m.Autoscaling.Max)}
	}
	if m.HasUserdata {
		fields["has_userdata"] = true
	}
	if m.Defaults != nil {
		fields["defaults"] = m.Defaults
	}
}

func (e *poolEncoder) roleSet(roles plan.Roles) *ast.Term {
	if e.roles[roles] == nil {
		var names []*ast.Term
		for name, held := range map[string]bool{"etcd": roles.Etcd, "control plane": roles.ControlPlane, "worker": roles.Worker} {
			if held {
				names = append(names, ast.StringTerm(name))
			}
		}
		e.roles[roles] = ast.SetTerm(names...)
	}
	return e.roles[roles]
}
