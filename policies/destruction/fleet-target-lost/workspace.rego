# The Fleet workspace that a cluster is in, before and after an update.
package cattleguard.rules["fleet-target-lost"].workspace

import data.cattleguard.lib.live
import data.cattleguard.lib.value
import data.cattleguard.lib.version

_annotation := "provisioning.cattle.io/fleet-workspace-name"

annotation_path := $"annotations.{_annotation}"

attribute(change) := annotation_path if {
	change.type == "rancher2_cluster_v2"
} else := "fleet_workspace_name"

# A rancher2_cluster_v2 stays in its fleet_namespace when it moves, so the server's word comes first.
before(change) := value.first([
	value.text(live.items("provisioning_clusters"), [change.id, "status", "fleetWorkspaceName"]),
	value.text(change.before, ["annotations", _annotation]),
	value.text(change.before, "fleet_namespace"),
	"fleet-default",
]) if {
	change.type == "rancher2_cluster_v2"
} else := _named(change.before)

after(change) := wanted if {
	wanted := _wanted(change)
	not wanted in {"", "(unknown)"}
} else := before(change)

moves(change) if after(change) != before(change)

_wanted(change) := _named(change.after) if {
	change.changed.fleet_workspace_name
} else := value.text(change.after, ["annotations", _annotation]) if {
	change.type == "rancher2_cluster_v2"
	change.changed[annotation_path]
	_annotation_is_obeyed
}

_named(values) := value.first([value.text(values, "fleet_workspace_name"), "fleet-default"])

_annotation_is_obeyed := _is_on(feature) if {
	feature := live.items("features")["provisioningv2-fleet-workspace-back-population"]
} else if {
	version.parts(input.server.version) >= [2, 15]
}

_is_on(feature) := feature.status.lockedValue if {
	is_boolean(feature.status.lockedValue)
} else := feature.value if {
	is_boolean(feature.value)
} else := object.get(feature, ["status", "default"], false)
