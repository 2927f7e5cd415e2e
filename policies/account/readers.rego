# The clusters whose nodes read a secret, a config map or a cloud credential that the run edits.
#
# A use has the `kind`, `namespace` and `name` of what is read; the `keys` that are read, or "any"; the
# `machines` that restart when one of those changes, or "none"; and `is_file` where nobody reads the content.
package cattleguard.account.readers

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.edition
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# of gives the uses of an object, each with the id of its `cluster` in clusters.now.
of(change) := object.get(_by_object, [_identity(change)], set())

# are_all_known is true if no cluster but those can read the object.
are_all_known(change) if {
	live.whole("provisioning_clusters")
	_list_would_show_them(change)
}

_list_would_show_them(_) if edition.has_newest_fields("provisioning_clusters")

_list_would_show_them(change) if change.type == "rancher2_cloud_credential"

# A cluster reads from its own namespace, and from elsewhere only a cloud config that names it in an annotation.
_list_would_show_them(change) if {
	not _namespace(change) in {cluster.namespace | some cluster in clusters.now}
	not change.before.annotations["v2prov-secret-authorized-for-cluster"]
}

_identity(change) := ["secret", namespace, name] if {
	change.type == "rancher2_cloud_credential"
	[namespace, name] := split(change.id, ":")
} else := [_kinds[change.type], _namespace(change), change.before.name]

_namespace(change) := value.first([value.text(change.before, "namespace"), value.text(change.before, "namespace_id")])

_kinds := {
	"rancher2_config_map_v2": "config map",
	"rancher2_registry": "secret",
	"rancher2_secret": "secret",
	"rancher2_secret_v2": "secret",
}

_by_object := index.group({[[use.kind, use.namespace, use.name], object.union(use, {"cluster": id})] |
	some id, cluster in clusters.now
	not id in _deleted
	some use in (_backup(cluster) | _named_by(id, cluster.namespace))
})

_deleted := changes.destroyed_ids("rancher2_cluster_v2")

# Where the server's list may lack these fields, a state has to stand in.
_named_by(id, namespace) := _on_server(id, namespace) if {
	live.items("provisioning_clusters")[id]
	edition.has_newest_fields("provisioning_clusters")
} else := _on_server(id, namespace) | _in_state(id, namespace)

_on_server(id, namespace) := union({registries, files, cloud_configs}) if {
	config := value.fields(live.items("provisioning_clusters"), [id, "spec", "rkeConfig"])
	registries := {_registry(namespace, registry[field]) |
		some registry in config.registries.configs
		some field in ["authConfigSecretName", "tlsSecretName"]
	}
	files := {_file(kind, namespace, source[field].name, item, value.fields(group, ["machineLabelSelector", "matchLabels"])) |
		some group in config.machineSelectorFiles
		some source in group.fileSources
		some field, kind in {"secret": "secret", "configMap": "config map"}
		some item in source[field].items
	}
	documents := array.concat([value.fields(config, "machineGlobalConfig")], [each.config | some each in config.machineSelectorConfig])
	cloud_configs := {_cloud_config(document) | some document in documents}
}

_in_state(id, namespace) := union({registries, files, cloud_configs}) if {
	change := _in_plans[id]
	config := value.fields(change.before, ["rke_config", 0])
	registries := {_registry(namespace, registry[field]) |
		some registry in config.registries[0].configs
		some field in ["auth_config_secret_name", "tls_secret_name"]
	}
	files := {_file(kind, namespace, source[field][0].name, item, value.fields(group, ["machine_label_selector", 0, "match_labels"])) |
		some group in config.machine_selector_files
		some source in group.file_sources
		some field, kind in {"secret": "secret", "configmap": "config map"}
		some item in source[field][0].items
	}
	cloud_configs := {_cloud_config(document) | some document in settings.documents(change, "before")}
} else := set()

_in_plans := {id: changes.of("rancher2_cluster_v2")[position] | some id, position in _positions}

_positions := index.unique({[change.id, position] |
	some position, change in changes.of("rancher2_cluster_v2")
	change.deposed == ""
})

_use(kind, namespace, name, reading) := object.union({"kind": kind, "namespace": namespace, "name": name}, reading)

_registry(namespace, name) := _use("secret", namespace, name, {"keys": _registry_keys, "machines": "all", "is_file": false})

_registry_keys := {".dockerconfigjson", "auth", "identityToken", "password", "tls.crt", "tls.key", "username"}

_file(kind, namespace, name, item, labels) := _use(kind, namespace, name, reading) if {
	reading := {"keys": {item.key}, "machines": _restarted_by(item, labels), "is_file": true}
}

# A selector that asks for no server role counts as picking every machine.
_restarted_by(item, labels) := "none" if {
	item.dynamic == true
} else := "etcd" if {
	labels["rke.cattle.io/etcd-role"] == "true"
} else := "servers" if {
	labels["rke.cattle.io/control-plane-role"] == "true"
} else := "all"

_cloud_config(document) := _use("secret", namespace, name, {"keys": {"credential"}, "machines": "all", "is_file": true}) if {
	[[_, namespace, name]] := regex.find_all_string_submatch_n(`^secret://([^:]+):([^:]+)$`, value.text(document, "cloud-provider-config"), 1)
}

# A cloud credential's id has its namespace. Any other name is that of a secret beside the cluster.
_backup(cluster) := {_use("secret", namespace, name, _backup_reading)} if {
	[namespace, name] := split(cluster.s3_credential, ":")
	namespace == "cattle-global-data"
} else := {_use("secret", cluster.namespace, cluster.s3_credential, _backup_reading)} if {
	cluster.s3_credential != ""
} else := set()

_backup_reading := {"keys": "any", "machines": "etcd", "is_file": false}
