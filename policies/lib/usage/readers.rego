# The secrets, config maps and cloud credentials that the nodes of RKE2 and K3s clusters read.
#
# A use has the `kind`, `namespace` and `name` of what is read, and its `purpose`; the `keys` that are read, or "any"; the
# `machines` that restart when one of those changes, or "none"; and `is_file` where nobody reads the content.
package cattleguard.lib.readers

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.edition
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# of gives the uses of an object, each with the id of its `cluster` in clusters.now.
of(change) := object.get(_by_object, [_identity(change)], set())

# after_run gives the uses of an object that are left once the run is applied, each with its cluster's `ref`.
after_run(change) := untouched | written if {
	untouched := {object.union(use, {"ref": clusters.later[use.cluster].ref}) | some use in of(change)}
	written := object.get(_by_object_as_written, [_identity(change)], set())
}

# brought gives the uses that a change to a cluster adds, each with the `attribute` that names the object.
brought(change) := {object.union(use, {"attribute": _attribute(change, use)}) |
	earlier := {_target(old) |
		change.action == "update"
		some old in _in_plan(change, "before")
	}
	some use in _in_plan(change, "after")
	not _target(use) in earlier
	refusal.is_given(use.namespace)
	refusal.is_given(use.name)
}

# managed gives the values that the run leaves the used object with. It is undefined unless a state holds the object.
managed(use) := _managed[[use.kind, use.namespace, use.name]]

# is_deleted is true if the run deletes the used object, whether or not it makes another of that name.
is_deleted(use) if [use.kind, use.namespace, use.name] in _deleted_objects

# is_named_now is true if some cluster names the used object before the run.
is_named_now(use) if _by_object[[use.kind, use.namespace, use.name]]

# permits has, for a purpose that needs one, the annotation in which an object lists the clusters that may read it.
permits := {"file": "rke.cattle.io/object-authorized-for-clusters", "cloud config": "v2prov-secret-authorized-for-cluster"}

# refuses is true if an object's values keep a cluster from that use. Rancher trims no spaces from the list.
refuses(values, use, cluster_name) if {
	allowed := value.text(values, ["annotations", permits[use.purpose]])
	not value.opaque(allowed)
	not cluster_name in split(allowed, ",")
}

# secret_types has the types of secret that Rancher takes for a purpose.
secret_types := {"registry login": ["kubernetes.io/basic-auth", "rke.cattle.io/auth-config"], "registry certificate": ["kubernetes.io/tls"]}

# are_all_known is true if no cluster but those can read the object.
are_all_known(change) if {
	live.whole("provisioning_clusters")
	_list_would_show_them(change)
}

_list_would_show_them(_) if edition.has_fields_of("provisioning_clusters", 3)

_list_would_show_them(change) if change.type == "rancher2_cloud_credential"

# A cluster reads from its own namespace, and from elsewhere only a cloud config that names it in an annotation.
_list_would_show_them(change) if {
	not _namespace(change.before) in {cluster.namespace | some cluster in clusters.now}
	not change.before.annotations["v2prov-secret-authorized-for-cluster"]
}

_identity(change) := ["secret", namespace, name] if {
	change.type == "rancher2_cloud_credential"
	[namespace, name] := split(change.id, ":")
} else := [_kinds[change.type], _namespace(change.before), change.before.name]

_namespace(values) := value.first([value.text(values, "namespace"), value.text(values, "namespace_id")])

_target(use) := [use.kind, use.namespace, use.name, use.purpose]

_attribute(_, use) := $"rke_config.machine_selector_files.file_sources.{replace(use.kind, " ", "")}.name" if use.purpose == "file"

_attribute(_, use) := "rke_config.registries.configs.auth_config_secret_name" if use.purpose == "registry login"

_attribute(_, use) := "rke_config.registries.configs.tls_secret_name" if use.purpose == "registry certificate"

_attribute(change, use) := $"{_document_path(change, use)}.cloud-provider-config" if use.purpose == "cloud config"

_document_path(change, use) := "rke_config.machine_global_config" if {
	_cloud_config(settings.global(change, "after")) == use
} else := "rke_config.machine_selector_config.config"

_managed := index.unique({[[kind, _namespace(change.after), change.after.name], object.filter(change.after, ["type", "annotations"])] |
	some type, kind in _kinds
	some change in changes.of(type)
	change.cluster == "local"
})

_deleted_objects := {_identity(change) |
	some type, _ in _kinds
	some change in changes.destroyed(type)
	change.cluster == "local"
}

_kinds := {
	"rancher2_certificate": "secret",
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

_by_object_as_written := index.group({[[use.kind, use.namespace, use.name], object.union(use, {"ref": cluster.ref})] |
	some change in changes.written("rancher2_cluster_v2")
	cluster := clusters.later[$"{change.plan}/{change.address}"]
	some use in (_backup(cluster) | _in_plan(change, "after"))
})

_deleted := changes.destroyed_ids("rancher2_cluster_v2")

# Where the server's list may lack these fields, a state has to stand in.
_named_by(id, namespace) := _on_server(id, namespace) if {
	live.items("provisioning_clusters")[id]
	edition.has_fields_of("provisioning_clusters", 3)
} else := _on_server(id, namespace) | _in_state(id)

_on_server(id, namespace) := union({registries, files, cloud_configs}) if {
	config := value.fields(live.items("provisioning_clusters"), [id, "spec", "rkeConfig"])
	registries := {_registry(namespace, registry[field], purpose) |
		some registry in config.registries.configs
		some field, purpose in {"authConfigSecretName": "registry login", "tlsSecretName": "registry certificate"}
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

default _in_state(_) := set()

_in_state(id) := _in_plan(_in_plans[id], "before")

_in_plan(change, side) := union({registries, files, cloud_configs}) if {
	namespace := clusters.workspace(change[side])
	config := value.fields(change[side], ["rke_config", 0])
	registries := {_registry(namespace, registry[field], purpose) |
		some registry in config.registries[0].configs
		some field, purpose in {"auth_config_secret_name": "registry login", "tls_secret_name": "registry certificate"}
	}
	files := {_file(kind, namespace, source[field][0].name, item, value.fields(group, ["machine_label_selector", 0, "match_labels"])) |
		some group in config.machine_selector_files
		some source in group.file_sources
		some field, kind in {"secret": "secret", "configmap": "config map"}
		some item in source[field][0].items
	}
	cloud_configs := {_cloud_config(document) | some document in settings.documents(change, side)}
}

_in_plans := {id: changes.of("rancher2_cluster_v2")[position] | some id, position in _positions}

_positions := index.unique({[change.id, position] |
	some position, change in changes.of("rancher2_cluster_v2")
	change.deposed == ""
})

_use(kind, namespace, name, reading) := object.union({"kind": kind, "namespace": namespace, "name": name}, reading)

_registry(namespace, name, purpose) := _use("secret", namespace, name, reading) if {
	reading := {"purpose": purpose, "keys": _registry_keys, "machines": "all", "is_file": false}
}

_registry_keys := {".dockerconfigjson", "auth", "identityToken", "password", "tls.crt", "tls.key", "username"}

_file(kind, namespace, name, item, labels) := _use(kind, namespace, name, reading) if {
	reading := {"purpose": "file", "keys": {item.key}, "machines": _restarted_by(item, labels), "is_file": true}
}

# A selector that asks for no server role counts as picking every machine.
_restarted_by(item, labels) := "none" if {
	item.dynamic == true
} else := "etcd" if {
	labels["rke.cattle.io/etcd-role"] == "true"
} else := "servers" if {
	labels["rke.cattle.io/control-plane-role"] == "true"
} else := "all"

_cloud_config(document) := _use("secret", namespace, name, reading) if {
	reading := {"purpose": "cloud config", "keys": {"credential"}, "machines": "all", "is_file": true}
	[[_, namespace, name]] := regex.find_all_string_submatch_n(`^secret://([^:]+):([^:]+)$`, value.text(document, "cloud-provider-config"), 1)
}

# A cloud credential's id has its namespace. Any other name is that of a secret beside the cluster.
_backup(cluster) := {_use("secret", namespace, name, _backup_reading)} if {
	[namespace, name] := split(cluster.s3_credential, ":")
	namespace == "cattle-global-data"
} else := {_use("secret", cluster.namespace, cluster.s3_credential, _backup_reading)} if {
	cluster.s3_credential != ""
} else := set()

_backup_reading := {"purpose": "backup login", "keys": "any", "machines": "etcd", "is_file": false}
