# Says which nodes of an RKE2 or K3s cluster get a new version or new files from a change. Rancher drains only for those.
#
# A restart has the `attribute` that causes it, and the nodes that it `surely` and `possibly` reaches.
package cattleguard.rules["drain-blocked"].restarts

import data.cattleguard.lib.clusters
import data.cattleguard.lib.nodes
import data.cattleguard.lib.options
import data.cattleguard.lib.pools
import data.cattleguard.lib.settings

of(change) := union({_by_attribute(change), _by_setting(change), _by_pool(change)})

_by_attribute(change) := {_restart(change, attribute, reach) |
	some attribute, reach in _reaches
	change.changed[attribute]
}

_reaches := {
	"kubernetes_version": "all",
	"rke_config.registries": "all",
	"rke_config.machine_selector_files": "some",
	"default_pod_security_admission_configuration_template_name": "servers",
	"local_auth_endpoint.enabled": "servers",
	"rke_config.etcd": "etcd",
}

_by_setting(change) := {_restart(change, trim_suffix(path, $".{key}"), _reach_of_key(change, key)) |
	some [key, path] in settings.changed_keys(change)
	not settings.same(change, key)
}

# It is undefined for a key that Rancher passes to no node.
_reach_of_key(change, key) := _narrowed(change, key, "servers") if {
	key in options.for_servers[settings.distribution(change.after)]
} else := _narrowed(change, key, "all") if {
	key in options.for_all_nodes[settings.distribution(change.after)]
} else := "some" if {
	key in (options.of[settings.distribution(change.after)] - options.left_to_rancher)
}

# A selector with conditions gives its machines a value of their own.
_narrowed(change, key, reach) := reach if {
	every side in ["before", "after"] {
		count(settings.effective(change, side, key)) == 1
	}
} else := {"all": "some", "servers": "some servers"}[reach]

_by_pool(change) := {{"attribute": "rke_config.machine_pools", "surely": members, "possibly": set()} |
	some key, old in pools.sides(change).before
	new := pools.sides(change).after[key]
	some field in ["machine_labels", "taints"]
	object.get(old, field, null) != object.get(new, field, null)
	members := nodes.in_pool(clusters.of_change(change), key)
}

_restart(change, attribute, reach) := {"attribute": attribute, "surely": surely, "possibly": possibly} if {
	cluster := clusters.management_id(change)
	[surely, possibly] := {
		"all": [object.keys(nodes.of(cluster)), set()],
		"servers": [nodes.servers(cluster), set()],
		"etcd": [nodes.with_role(cluster, "etcd"), set()],
		"some": [set(), object.keys(nodes.of(cluster))],
		"some servers": [set(), nodes.servers(cluster)],
	}[reach]
}
