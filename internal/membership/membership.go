// Package membership works out which of other providers' servers are nodes of which cluster.
package membership

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Cluster is one that a server belongs to, with all the machines that it is known to have now.
type Cluster struct {
	// Key is the ID where there is one. There is none where only a registration command shows that the cluster exists.
	Key, ID string
	// Name is set only where nothing else can name the cluster.
	Name     string
	Machines []*Machine
	// IsListed is true if the machines are those that Rancher lists. Otherwise they are the servers that the plans show.
	IsListed bool
}

// Machine is a node, or a server that stands in for one.
type Machine struct {
	Key, Node string
	// Roles is empty if they cannot be told.
	Roles plan.Roles
	// Pooled is true if one of Rancher's own pools made it.
	Pooled bool
}

// Member is a server and its place. Cluster is nil if it has none.
type Member struct {
	*plan.Server
	Plan    int
	Cluster *Cluster
	// Machine is not among the cluster's if the server is new.
	Machine *Machine
	// Rivals are the clusters that each have a node that it could be, where nothing decides between them.
	Rivals []string

	likeness likeness
	best     []*node
}

// Signs names what shows that the server is a node.
func (m *Member) Signs() []string {
	return m.likeness.signs()
}

// Node is the name of the node that the server is known to be, or "".
func (m *Member) Node() string {
	if m.likeness&^sameToken == 0 {
		return ""
	}
	return m.Machine.Node
}

type census struct {
	members []*Member
	// nodesByKey leaves out the machines of pools, which are no other provider's.
	nodesByKey, nodesByCluster map[string][]*node
	// owners has the cluster of each token, and hasToken the clusters whose token a state holds.
	owners   map[string]plan.TokenOwner
	hasToken map[string]bool
	clusters map[string]*Cluster
	// claims has the likeness of the server that each machine is.
	claims map[*Machine]likeness
}

// Of places every server of the plans.
func Of(plans []*plan.Plan, lists map[string]rancher.List) []*Member {
	c := &census{
		nodesByKey: map[string][]*node{}, nodesByCluster: map[string][]*node{}, owners: map[string]plan.TokenOwner{},
		hasToken: map[string]bool{}, clusters: map[string]*Cluster{}, claims: map[*Machine]likeness{},
	}
	for i, p := range plans {
		for _, server := range p.Infrastructure.Servers {
			c.members = append(c.members, &Member{Server: server, Plan: i})
		}
		for _, owner := range p.Infrastructure.Clusters {
			c.owners[owner.Token], c.hasToken[owner.ID] = owner, true
		}
	}
	if len(c.members) == 0 {
		return nil
	}
	c.index(readNodes(lists["nodes"].Items, readPools(lists[rancher.ProvisioningClusters].Items)))
	c.findNodes()
	c.learnOwners()
	c.findNodes()
	c.breakTies(plans)
	c.claimNodes()
	c.placeByTokens()
	return c.members
}

func (c *census) index(nodes []*node) {
	for _, n := range nodes {
		c.nodesByCluster[n.cluster] = append(c.nodesByCluster[n.cluster], n)
		for _, key := range lookupKeys(n.cloudID, n.names, n.addresses) {
			if !n.Pooled {
				c.nodesByKey[key] = append(c.nodesByKey[key], n)
			}
		}
	}
}

// findNodes gives each server that exists the nodes that are most like it, at most one in each cluster.
func (c *census) findNodes() {
	for _, m := range c.members {
		if m.likeness, m.best = 0, nil; m.Action == plan.Create {
			continue
		}
		for _, key := range lookupKeys(m.ID, m.Names, m.Addresses) {
			for _, n := range c.nodesByKey[key] {
				switch l := c.likenessOf(m, n); {
				case l > m.likeness:
					m.likeness, m.best = l, []*node{n}
				case l > 0 && l == m.likeness && !slices.ContainsFunc(m.best, func(other *node) bool { return other.cluster == n.cluster }):
					m.best = append(m.best, n)
				}
			}
		}
	}
}

// likenessOf is 0 where something shows that the server is not that node.
func (c *census) likenessOf(m *Member, n *node) likeness {
	l := compare(m.Server, n)
	owner, isOwned := c.owners[m.Token]
	switch {
	case l == 0 || isOwned && owner.ID != n.cluster && l < samePublicAddress:
		return 0
	case isOwned && owner.ID == n.cluster:
		return l | sameToken
	// Two networks can each have a name, an address, or both. A cluster can also have had another token.
	case l < sameToken && differ(m.Server, n), l.isSingle() && m.IsRegistered() && c.hasToken[n.cluster]:
		return 0
	}
	return l
}

// learnOwners gives a token that no state holds to the cluster of the surest node that carries it.
func (c *census) learnOwners() {
	for _, m := range c.surestFirst() {
		if _, isOwned := c.owners[m.Token]; m.IsRegistered() && !isOwned && len(m.best) == 1 {
			c.owners[m.Token] = plan.TokenOwner{ID: m.best[0].cluster}
		}
	}
}

func (c *census) surestFirst() []*Member {
	return slices.SortedStableFunc(slices.Values(c.members), func(a, b *Member) int { return cmp.Compare(b.likeness, a.likeness) })
}

// breakTies prefers the cluster that the server's own plan holds, or that its other servers are nodes of.
func (c *census) breakTies(plans []*plan.Plan) {
	type place struct {
		plan    int
		cluster string
	}
	near := map[place]bool{}
	for i, p := range plans {
		for _, owner := range p.Infrastructure.Clusters {
			near[place{i, owner.ID}] = true
		}
	}
	for _, m := range c.members {
		if len(m.best) == 1 {
			near[place{m.Plan, m.best[0].cluster}] = true
		}
	}
	for _, m := range c.members {
		if preferred := slices.DeleteFunc(slices.Clone(m.best), func(n *node) bool { return !near[place{m.Plan, n.cluster}] }); len(preferred) == 1 {
			m.best = preferred
		}
	}
}

// claimNodes gives each node to the servers that are most like it.
func (c *census) claimNodes() {
	for _, m := range c.surestFirst() {
		if len(m.best) == 1 && m.likeness >= c.claims[m.best[0].Machine] {
			m.Cluster, m.Machine = c.cluster(m.best[0].cluster, m.best[0].cluster), m.best[0].Machine
			c.claims[m.Machine] = m.likeness
			continue
		}
		if m.likeness = 0; len(m.best) > 1 && !m.IsRegistered() {
			for _, n := range m.best {
				m.Rivals = append(m.Rivals, n.cluster)
			}
		}
	}
}

// placeByTokens places the registered servers that are like no node. Those that stay go first: they are likelier to have joined.
func (c *census) placeByTokens() {
	unnamed := map[string]string{}
	for _, destroyed := range []bool{false, true} {
		for _, m := range c.members {
			if m.Cluster != nil || !m.IsRegistered() || m.Action.Destroys() != destroyed {
				continue
			}
			owner := c.owners[m.Token]
			unnamed[m.Token] = cmp.Or(unnamed[m.Token], fmt.Sprint(m.Plan, "/", m.Address))
			m.Cluster, m.likeness = c.cluster(cmp.Or(owner.ID, unnamed[m.Token]), owner.ID), sameToken
			m.Cluster.Name, m.Machine = owner.Name, c.machineFor(m)
		}
	}
}

// machineFor takes a server to be a node with its roles that no other server is. Failing that, it is a machine of its own.
func (c *census) machineFor(m *Member) *Machine {
	own := &Machine{Key: fmt.Sprint(m.Plan, "/", m.Address, m.Deposed), Roles: m.Roles}
	if m.Action == plan.Create {
		return own
	}
	for _, machine := range m.Cluster.Machines {
		if machine.Node != "" && !machine.Pooled && machine.Roles == m.Roles && c.claims[machine] == 0 {
			c.claims[machine] = sameToken
			return machine
		}
	}
	// Rancher's list is then the count, and this server has no part in a quorum unless it is one of those.
	if m.Cluster.IsListed {
		own.Roles = plan.Roles{}
	}
	if !m.Cluster.IsListed || m.Action.Destroys() {
		m.Cluster.Machines = append(m.Cluster.Machines, own)
	}
	return own
}

func (c *census) cluster(key, id string) *Cluster {
	if c.clusters[key] == nil {
		cluster := &Cluster{Key: key, ID: id}
		for _, n := range c.nodesByCluster[key] {
			cluster.Machines, cluster.IsListed = append(cluster.Machines, n.Machine), true
		}
		c.clusters[key] = cluster
	}
	return c.clusters[key]
}
