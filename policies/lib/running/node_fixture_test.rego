# Builds the cluster prod, whose id is c-1, for the tests of rules about what runs on its nodes.
package cattleguard.lib.node_fixture

import data.cattleguard.lib.fixture
import data.cattleguard.lib.server_fixture

pool(name, quantity, more) := object.union(
	{
		"name": name, "quantity": quantity, "worker_role": true, "node_drain_timeout": 0,
		"machine_config": [{"kind": "Amazonec2Config", "name": $"nc-{name}"}],
	},
	more,
)

cluster(rke) := {
	"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-1",
	"kubernetes_version": "v1.32.2+rke2r1", "rke_config": [rke],
}

pools_edit(before, after) := fixture.update(
	"rancher2_cluster_v2.prod",
	cluster({"machine_pools": before}),
	{"rke_config": [{"machine_pools": after}]},
)

# config_edit edits the machine config of the pool with that name.
config_edit(name, edits) := fixture.update(
	$"rancher2_machine_config_v2.{name}",
	{"id": $"fleet-default/nc-{name}", "name": $"nc-{name}", "kind": "Amazonec2Config", "amazonec2_config": [_ec2]},
	{"amazonec2_config": [object.union(_ec2, edits)]},
)

_ec2 := {"ami": "ami-1", "instance_type": "m5.xlarge"}

# node takes a name such as web-1, whose first word is its pool.
node(name, more) := {name: object.union(
	{
		"metadata": {
			"name": name, "creationTimestamp": "2026-01-01T00:00:00Z", "labels": {"kubernetes.io/hostname": name},
			"annotations": {"cluster.x-k8s.io/owner-name": $"prod-{split(name, "-")[0]}-x7k2p"},
		},
		"status": {"allocatable": {"cpu": "4", "memory": "16Gi"}},
	},
	more,
)}

nodes(names) := object.union_n([node(name, {}) | some name in names])

# workload is in the namespace shop, and `pods` counts its pods by node.
workload(kind, name, pods, more) := {$"shop/{kind}/{name}": object.union(
	{
		"kind": kind, "namespace": "shop", "name": name, "nodes": pods, "requests": {},
		"labelled": [{"labels": {"app": name}, "nodes": pods}],
	},
	more,
)}

# plan takes the lookups inside the cluster, by name.
plan(changes, inside) := fixture.plan(changes, {$"{lookup}/c-1": items | some lookup, items in inside})

with_lookups(given, lookups) := object.union(given, {"live": fixture.plan([], lookups).live})

# node_pool_deleted deletes an RKE1 node pool, whose one node is web-1.
node_pool_deleted(more, inside) := with_lookups(
	plan([fixture.delete("rancher2_node_pool.web", object.union(_node_pool, more))], inside),
	{"nodes": {"c-1:m-1": {"clusterId": "c-1", "nodePoolId": "c-1:np-1", "nodeName": "web-1"}}},
)

_node_pool := {"id": "c-1:np-1", "cluster_id": "c-1", "name": "web", "quantity": 1, "worker": true}

# servers has another provider's servers, as [action, name], in a cluster whose nodes Rancher lists.
servers(changes, inside) := server_fixture.plan(
	[server_fixture.server(action, name) | some [action, name] in changes],
	object.union(
		server_fixture.nodes({name: ["worker"] | some name, _ in inside.cluster_nodes}),
		{$"{lookup}/c-1": items | some lookup, items in inside},
	),
)

# rebuilt edits the machine config of the pool web, in a cluster that the plan leaves as it is.
rebuilt(pools, edits, inside) := plan(
	[config_edit("web", edits), fixture.keep("rancher2_cluster_v2.prod", cluster({"machine_pools": pools}))],
	inside,
)
