# Other providers' servers that are nodes of a cluster. Go tells which they are (internal/membership).
#
# A server stands in for a change in `result`. It has `action` and `create_first`. One that could be
# a node of several clusters has their ids as `rivals`. Any other has:
#
#   cluster   the cluster's id or, where only a registration command shows the cluster, another key
#   machine   its key among the cluster's machines: the node's id in the lookup `nodes`, if Rancher lists it
#   roles     a set of "etcd", "control plane" and "worker", which is empty if they cannot be told
#   node      the node's name in Kubernetes, or ""
#   name      what a report may call it, or ""
#   signs     what shows that it is a node
#
# A rule that uses this needs a trigger with `others: servers`, and the lookups nodes and provisioning_clusters.
package cattleguard.lib.servers

import data.cattleguard.lib.cascade
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.pools
import data.cattleguard.lib.run
import data.cattleguard.lib.text

# removed maps each cluster that stays to the servers that the run deletes or replaces in it.
removed := index.group({[server.cluster, server] |
	some server in destroyed
	not server.cluster in cascade.doomed
})

# added maps each cluster to the servers that the run makes for it, anew or in place of others.
added := index.group({[server.cluster, server] |
	some server in input.infrastructure.servers
	server.action in {"create", "replace"}
	not server.cluster in cascade.doomed
})

destroyed := [server |
	some server in input.infrastructure.servers
	changes.destroys(server)
]

# with_cluster are the servers whose cluster the run destroys too. The cluster's finding covers them.
with_cluster := {server |
	some server in destroyed
	server.cluster in cascade.doomed
}

# removed_machines has the keys of the machines that a cluster loses.
removed_machines(cluster) := {server.machine | some server in object.get(removed, cluster, set())}

# facts has a cluster's `machines`, each as a pool of one. They are those that Rancher has `listed`, or else those in the plans.
facts(cluster) := input.infrastructure.clusters[cluster]

# refs holds the cluster as a finding names it, or nothing if it has no id.
refs(cluster) := [] if {
	facts(cluster).id == ""
} else := [{"id": cluster, "name": facts(cluster).name}] if {
	clusters.with_id(cluster).name == cluster
	facts(cluster).name != ""
} else := [clusters.with_id(cluster)]

# wording gives a finding's message, with "{clusters}" in it filled in, and the joint message that makes one finding of all its servers.
wording(cluster, message) := {"message": replace(message, "{clusters}", $"cluster {ref.name}"), "together": message, "clusters": [ref]} if {
	some ref in refs(cluster)
} else := {"message": unnamed, "together": unnamed} if {
	unnamed := replace(message, "{clusters}", "a cluster that no plan names")
}

# describe reads "aws_instance.a is replaced: it is node a (etcd), known by its name".
describe(server) := $"{run.label(server)} is {_fate(server)}: it is {node}, known by its {text.join(server.signs)}" if {
	node := concat("", [_title(server), _roles(server)])
}

_fate(server) := "deleted" if {
	server.action == "delete"
} else := "replaced after its successor is made" if {
	server.create_first
} else := "replaced"

_title(server) := "a node" if {
	server.name == ""
} else := $"node {server.name}"

_roles(server) := "" if {
	count(server.roles) == 0
} else := $" ({concat(", ", pools.in_order(server.roles))})"
