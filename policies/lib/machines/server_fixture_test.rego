# Builds runs in which another provider changes servers, for the rules' tests.
package cattleguard.lib.server_fixture

import data.cattleguard.lib.fixture

# cluster is a custom cluster that no apply changes. Its registration token is "prod-token".
cluster := fixture.keep("rancher2_cluster_v2.prod", {"id": "fleet-default/prod", "cluster_v1_id": "c-1", "name": "prod"})

deleted_cluster := fixture.delete(cluster.address, cluster.before)

# plan has the cluster and its servers in one stack.
plan(servers, lookups) := beside([cluster], servers, lookups)

beside(changes, servers, lookups) := object.union(
	fixture.plan(changes, lookups),
	{"infrastructure": [{"servers": servers, "clusters": [{"token": "prod-token", "id": "c-1"}]}]},
)

# stacks has a stack for each list of servers, and no rancher2 resource.
stacks(lists, lookups) := object.union(
	fixture.run({$"stack-{position}": [] | some position, _ in lists}, lookups),
	{"infrastructure": [{"servers": servers} | some servers in lists]},
)

# server shows nothing but its name.
server(action, name) := {"address": $"aws_instance.{name}", "action": action, "names": [name]}

# registered carries the cluster's command, with some of "etcd", "controlplane" and "worker".
registered(action, name, roles) := object.union(server(action, name), {"token": "prod-token", "roles": {role: true | some role in roles}})

# nodes gives the lookups of a server that lists these nodes of the cluster, each with some of "etcd", "controlPlane" and "worker".
nodes(roles_by_name) := {
	"clusters": {"c-1": {"name": "prod"}},
	"nodes": {$"c-1:{name}": _node(name, roles) | some name, roles in roles_by_name},
}

_node(name, roles) := object.union({"clusterId": "c-1", "nodeName": name}, {role: true | some role in roles})
