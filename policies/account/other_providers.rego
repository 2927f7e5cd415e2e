# Counts other providers' servers among the machines of their clusters, and names those servers and buckets.
package cattleguard.account.other_providers

import data.cattleguard.lib.backups
import data.cattleguard.lib.result
import data.cattleguard.lib.servers

touches contains {"change": result.ref(server), "cluster": cluster} if {
	some server in servers.destroyed
	some cluster in servers.refs(server.cluster)
}

descriptions contains {"change": result.ref(server), "name": server.name} if some server in servers.destroyed

descriptions contains {"change": result.ref(bucket), "name": bucket.name} if {
	some bucket in backups.buckets
	not bucket.name_marked
}

overrides contains {"change": result.ref(server), "attribute": "(deleted)", "effect": "destroys", "text": "It goes with its cluster."} if {
	some server in servers.with_cluster
}

pools contains {
	"cluster": cluster,
	"added": count(object.get(servers.added, key, [])),
	"removed": count(servers.removed_machines(key)),
} if {
	some key in (object.keys(servers.removed) | object.keys(servers.added))
	some cluster in servers.refs(key)
}
