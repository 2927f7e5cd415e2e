# Counts other providers' servers among the machines of their clusters.
package cattleguard.account.other_servers

import data.cattleguard.lib.cascade
import data.cattleguard.lib.result
import data.cattleguard.lib.servers

touches contains {"change": result.ref(server), "cluster": cluster} if {
	some server in servers.destroyed
	some cluster in servers.refs(server.cluster)
}

descriptions contains {"change": result.ref(server), "name": server.name} if some server in servers.destroyed

overrides contains {"change": result.ref(server), "attribute": "(deleted)", "effect": "destroys", "text": "It goes with its cluster."} if {
	some server in servers.destroyed
	server.cluster in cascade.doomed
}

pools contains {
	"cluster": cluster,
	"added": count(object.get(servers.added, key, [])),
	"removed": count(servers.removed_machines(key)),
} if {
	some key in (object.keys(servers.removed) | object.keys(servers.added))
	some cluster in servers.refs(key)
}
