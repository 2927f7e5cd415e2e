# METADATA
# title: Rancher refuses a cluster's settings
# description: |
#   Rancher's webhook, or the schema of its clusters, refuses a `rancher2_cluster_v2` with:
#
#   - a reserved name, or a Kubernetes version that is not a whole version;
#   - a pool whose name is empty or repeated, or whose quantity is negative;
#   - a concurrency that is no number or percentage, or an endpoint with a CA and no name;
#   - a space in `NO_PROXY`;
#   - a restore from a snapshot that does not exist, from Rancher 2.14 on.
#
#   It also refuses any update of an imported cluster, since the provider always sends an RKE config.
#   A `rancher2_cluster` cannot have an endpoint with a CA and no name either, nor any endpoint while it is being imported.
#   Each check applies from the version of Rancher that has it.
# custom:
#   fix: Use the form that the finding gives.
#   basis: Some of these faults are recorded on a real server. The others, such as the restore, rest on reading source.
#   limits: Offline, Rancher's version is taken from the provider's.
#   supersedes: [machines-rebuilt, cluster-role-lost, upgrade-at-risk]
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, update, replace], lookups: [provisioning_clusters], advisory: true}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.etcd_snapshot_restore]
#       reads: []
#       lookups: [etcd_snapshots]
#       advisory: true
#     - {types: [rancher2_cluster], actions: [create, replace], has: [cluster_auth_endpoint]}
#     - {types: [rancher2_cluster], actions: [update], changed: [cluster_auth_endpoint], reads: []}
package cattleguard.rules["cluster-value-refused"]

import data.cattleguard.lib.formats
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, problem) if {
	some change in _clusters
	some problem in formats.problems(change, _rows)
}

findings contains refusal.error(change, _name_problem(change)) if {
	some change in _clusters
	refusal.is_new(change)
}

findings contains refusal.error(change, _import_problem(change)) if some change in _maybe_imported

findings contains refusal.error(change, _pool_problem(change)) if some change in _clusters

findings contains refusal.error(change, _endpoint_problem(change, "local_auth_endpoint")) if some change in _clusters

findings contains refusal.error(change, _v1_endpoint_problem(change)) if {
	some change in input.selected
	change.type == "rancher2_cluster"
}

findings contains refusal.error(change, _proxy_problem(change)) if {
	some change in _clusters
	refusal.brings(change, "agent_env_vars")
}

findings contains refusal.error(change, _restore_problem(change)) if some change in _checked_restores

decided contains result.ref(change) if {
	some change in _clusters
	not change in _need_server
}

_need_server := _maybe_imported | _checked_restores

_clusters := [change |
	some change in input.selected
	change.type == "rancher2_cluster_v2"
]

_rows := [
	{"attribute": "kubernetes_version", "format": "kubernetes version"},
	{"attribute": "rke_config.upgrade_strategy.control_plane_concurrency", "format": "count or share", "since": [2, 12]},
	{"attribute": "rke_config.upgrade_strategy.worker_concurrency", "format": "count or share", "since": [2, 12]},
	{"attribute": "rke_config.etcd.s3_config.bucket", "format": "bucket", "since": [2, 12]},
	{"attribute": "rke_config.machine_pools.quantity", "format": "not negative", "since": [2, 12]},
	{"attribute": "rke_config.machine_pool_defaults.hostname_length_limit", "format": "hostname length", "since": [2, 12]},
]

_name_problem(change) := refusal.problem("name", why, "Choose another name.", change.after.name) if {
	regex.match(`^(local|c-[a-z0-9]{5})$`, change.after.name)
	value.text(change.after, "fleet_namespace") != "fleet-local"
	why := $"Rancher keeps the name {change.after.name} for its own clusters"
}

_import_problem(change) := refusal.problem("rke_config", why, fix, "imported") if {
	cluster := live.items("provisioning_clusters")[change.id]
	not cluster.spec.rkeConfig
	why := $"cluster {change.before.name} is imported, and the provider sends an RKE config with every update, which it cannot take"
	fix := "Make this change in Rancher, or manage the cluster as a rancher2_cluster."
}

_maybe_imported := {change |
	some change in _clusters
	change.action == "update"
	value.items(change.before, "rke_config") == []
	change.before.name != "local"
	refusal.since(change, [2, 12, 3])
}

_pool_names(change) := [value.text(pool, "name") | some pool in value.items(change.after, ["rke_config", 0, "machine_pools"])]

_pool_problem(change) := refusal.problem("rke_config.machine_pools.name", "a pool has an empty name", "Name it.", "") if {
	refusal.since(change, [2, 12])
	"" in _pool_names(change)
} else := refusal.problem("rke_config.machine_pools.name", why, "Give each pool a name of its own.", repeated) if {
	refusal.since(change, [2, 12])
	names := sort(_pool_names(change))
	repeated := {name |
		some position, name in names
		names[position + 1] == name
		refusal.is_given(name)
	}
	count(repeated) > 0
	why := $"two pools are named {text.join(repeated)}"
} else := refusal.problem("rke_config.machine_pools.name", why, "Shorten it.", long) if {
	refusal.is_new(change)
	long := {name |
		some name in _pool_names(change)
		count(name) > 63
	}
	count(long) > 0
	why := $"the name of {text.named("pool", long)} has more than 63 characters"
}

_endpoint_problem(change, attribute) := refusal.problem(attribute, why, "Set fqdn, or remove ca_certs.", "no fqdn") if {
	endpoint := change.after[attribute][0]
	endpoint.enabled == true
	not value.text(endpoint, "ca_certs") in {"", "(unknown)"}
	value.text(endpoint, "fqdn") == ""
	why := $"{attribute} has ca_certs and no fqdn"
}

_v1_endpoint_problem(change) := refusal.problem("cluster_auth_endpoint", why, fix, "imported") if {
	refusal.is_new(change)
	change.after.cluster_auth_endpoint[0].enabled == true
	not _is_provisioned(change)
	why := "a cluster that is being imported cannot have an authorized endpoint yet"
	fix := "Create the cluster without cluster_auth_endpoint, and add the block in a later apply."
} else := _endpoint_problem(change, "cluster_auth_endpoint")

_is_provisioned(change) if {
	some attribute, blocks in change.after
	regex.match(`^(rke|eks|aks|gke|oke)_config`, attribute)
	is_object(blocks[0])
}

_is_provisioned(change) if change.config.cluster_template_revision_id

_is_provisioned(change) if refusal.is_given(change.after.cluster_template_revision_id)

_proxy_problem(change) := refusal.problem("agent_env_vars", why, "Separate its entries with commas alone.", "NO_PROXY") if {
	contains(_no_proxy(change.after), " ")
	not contains(_no_proxy(refusal.prior(change)), " ")
	refusal.since(change, [2, 12])
	why := "NO_PROXY has a space in it"
}

default _no_proxy(_) := ""

_no_proxy(values) := [value.text(variable, "value") |
	some variable in value.items(values, "agent_env_vars")
	lower(variable.name) == "no_proxy"
][0]

_checked_restores := {change |
	some change in _clusters
	change.action == "update"
	change.changed["rke_config.etcd_snapshot_restore"]
	not value.text(_restore(change), "restore_rke_config") in {"", "none", "(unknown)"}
	refusal.since(change, [2, 14])
}

_restore(change) := value.fields(change.after, ["rke_config", 0, "etcd_snapshot_restore", 0])

_snapshots_in(namespace) := {snapshot.metadata.name |
	some snapshot in live.items("etcd_snapshots")
	snapshot.metadata.namespace == namespace
}

_restore_problem(change) := refusal.problem("rke_config.etcd_snapshot_restore", why, "Use none, kubernetesVersion or all.", mode) if {
	mode := _restore(change).restore_rke_config
	not mode in {"kubernetesVersion", "all"}
	why := $"{text.quote(mode)} is not valid for restore_rke_config"
} else := refusal.problem("rke_config.etcd_snapshot_restore", why, refusal.instead(name, names), name) if {
	live.whole("etcd_snapshots")
	names := _snapshots_in(split(change.id, "/")[0])
	name := _restore(change).name
	name != "(unknown)"
	not name in names
	why := $"there is no etcd snapshot {text.quote(name)}"
}
