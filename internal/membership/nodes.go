package membership

import (
	"cmp"
	"maps"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// node is one of Rancher's nodes, with what a server can have in common with it.
type node struct {
	*Machine
	cluster   string
	names     []string
	addresses []netip.Addr
	// cloudID is the id of its server, where a cloud's controller has said so.
	cloudID string
}

// cloudsWithIDs end a node's providerID with the id that Terraform has for the server.
var cloudsWithIDs = []string{"aws", "digitalocean", "hcloud", "linode", "openstack"}

func readNodes(items map[string]rancher.Object, pools map[string]pooling) (nodes []*node) {
	sizes := map[string]int{}
	for _, item := range items {
		sizes[text(item, "clusterId")]++
	}
	for _, id := range slices.Sorted(maps.Keys(items)) {
		item := items[id]
		n := &node{Machine: &Machine{Key: id, Roles: plan.NodePool(id, item).Roles}, cluster: text(item, "clusterId")}
		for _, field := range []string{"nodeName", "hostname", "requestedHostname"} {
			if name := text(item, field); name != "" {
				n.Node, n.names = cmp.Or(n.Node, name), append(n.names, strings.ToLower(name))
			}
		}
		for _, field := range []string{"ipAddress", "externalIpAddress"} {
			if address, ok := plan.ParseHostAddress(text(item, field)); ok {
				n.addresses = append(n.addresses, address)
			}
		}
		if cloud, rest, _ := strings.Cut(text(item, "providerId"), "://"); slices.Contains(cloudsWithIDs, cloud) {
			n.cloudID = path.Base(rest)
		}
		n.Pooled = isPooled(item, pools[n.cluster], sizes[n.cluster])
		nodes = append(nodes, n)
	}
	return nodes
}

// pooling is what an RKE2 or K3s cluster's pools come to: how the names of their machines start, and how many those are.
type pooling struct {
	prefixes []string
	machines int
}

func readPools(clusters map[string]rancher.Object) map[string]pooling {
	byCluster := map[string]pooling{}
	for _, cluster := range clusters {
		var all pooling
		for _, pool := range plan.LivePools(cluster) {
			all.prefixes, all.machines = append(all.prefixes, text(cluster, "metadata", "name")+"-"+pool.Name+"-"), all.machines+pool.Count
		}
		byCluster[text(cluster, "status", "clusterName")] = all
	}
	return byCluster
}

// isPooled goes by Cluster API's annotations. An older snapshot lacks those, so there the pools' names and sizes decide.
func isPooled(item rancher.Object, pools pooling, clusterSize int) bool {
	switch {
	case text(item, "nodePoolId") != "":
		return true
	case len(pools.prefixes) == 0:
		return false
	case text(item, "annotations", "cluster.x-k8s.io/machine") != "":
		return text(item, "annotations", "cluster.x-k8s.io/owner-kind") == "MachineSet"
	}
	return clusterSize <= pools.machines ||
		slices.ContainsFunc(pools.prefixes, func(prefix string) bool { return strings.HasPrefix(text(item, "nodeName"), prefix) })
}

func text(object rancher.Object, steps ...string) string {
	for _, step := range steps[:len(steps)-1] {
		object, _ = object[step].(rancher.Object)
	}
	found, _ := object[steps[len(steps)-1]].(string)
	return found
}
