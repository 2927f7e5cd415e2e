# Finds the volumes whose data is stored on a cluster's own nodes.
#
# Each has the `id` of its PersistentVolume, the `name` of its claim, a `description`, the names of the nodes
# that are its `holders`, and `is_replicated` if it would outlast one of them.
package cattleguard.rules["local-data-lost"].volumes

import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nodes
import data.cattleguard.lib.selectors
import data.cattleguard.lib.value

# A volume that nothing has ever claimed is empty.
on_nodes(cluster) := {{
	"id": id, "name": claim.name, "description": _describe(volume),
	"holders": holders, "is_replicated": _is_replicated(volume, holders),
} |
	some id, volume in live.inside("volumes", cluster)
	holders := _holders(cluster, id, volume)
	count(holders) > 0
	claim := volume.spec.claimRef
	not _goes_with_its_pod(cluster, claim)
}

has_longhorn(cluster) if {
	some volume in live.inside("volumes", cluster)
	_is_longhorn(volume)
}

_is_longhorn(volume) if volume.spec.csi.driver == "driver.longhorn.io"

default _is_replicated(_, _) := false

_is_replicated(volume, holders) if {
	_is_longhorn(volume)
	count(holders) > 1
}

_goes_with_its_pod(cluster, claim) if {
	some owner in live.inside("claims", cluster)[$"{claim.namespace}/{claim.name}"].metadata.ownerReferences
	owner.kind == "Pod"
}

_describe(volume) := $"claim {volume.spec.claimRef.namespace}/{volume.spec.claimRef.name}{_details(volume)}"

_details(volume) := $" ({concat(", ", details)})" if {
	details := [detail |
		some detail in [value.text(volume, ["spec", "capacity", "storage"]), value.text(volume, ["spec", "storageClassName"])]
		detail != ""
	]
	count(details) > 0
} else := ""

_holders(cluster, id, volume) := object.get(_healthy_replicas, [[cluster, _longhorn_name(id, volume)]], set()) if {
	_is_longhorn(volume)
} else := _admitted(cluster, terms) if {
	terms := volume.spec.nodeAffinity.required.nodeSelectorTerms
	every term in terms {
		_ties_data_to_nodes(volume, term)
	}
}

_longhorn_name(id, volume) := value.first([value.text(volume, ["spec", "csi", "volumeHandle"]), id])

# A replica that is still being copied has no healthyAt.
_healthy_replicas := index.group({[[trim_prefix(lookup, "longhorn_replicas/"), replica.spec.volumeName], replica.spec.nodeID] |
	some lookup, list in input.live
	startswith(lookup, "longhorn_replicas/")
	some replica in list.items
	value.text(replica.spec, "healthyAt") != ""
	value.text(replica.spec, "failedAt") == ""
})

# A folder that any node may use is on a shared file system, and a cloud's disk is tied only to its zone.
_ties_data_to_nodes(volume, term) if {
	some requirement in selectors.of_term(term)
	requirement.operator == "In"
	_is_about_storage(volume, requirement.key)
}

_is_about_storage(volume, _) if volume.spec.local

_is_about_storage(volume, _) if volume.spec.hostPath

_is_about_storage(_, key) if regex.match(`(/hostname|/node|/nodename|/nodeid|^metadata\.name)$`, key)

# Only the nodes that have one of a term's values need be tried.
_admitted(cluster, terms) := {name |
	some term in terms
	requirements := selectors.of_term(term)
	some requirement in requirements
	requirement.operator == "In"
	some wanted in requirement.values
	some name in _by_label(cluster, requirement.key)[wanted]
	selectors.all_hold(requirements, _labels(cluster)[name])
}

_by_label(cluster, key) := index.group({[labels[key], name] | some name, labels in _labels(cluster)})

_labels(cluster) := {name: nodes.labels(node) | some name, node in nodes.of(cluster)}
