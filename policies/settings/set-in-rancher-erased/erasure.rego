# What an update of a rancher2_cluster_v2 erases of the settings made in Rancher.
#
# An item has a `key` of facts, an `attribute`, a `text`, and the `hcl` that adopts it, or "".
package cattleguard.rules["set-in-rancher-erased"].erasure

import data.cattleguard.lib.adoption
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.pools
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

inexpressible := "(none)"

of(change) := union({_taken_back(change), _blocks_taken_back(change), _since_plan(change), _unmodelled(change)})

_item(key, attribute, what, hcl) := {"key": key, "attribute": attribute, "text": what, "hcl": hcl}

_placed(where, hcl) := $"# in {where}\n{hcl}"

# The plan shows these, and its drift shows that they came from outside.
_taken_back(change) := {item |
	count(object.keys(change.drifted) & object.keys(change.changed)) > 0
	some item in (_planned(change, "before") - _planned(change, "after"))
	change.drifted[item.attribute]
	not changes.hidden(change, item.attribute)
	not _judged_elsewhere(change, item)
}

_judged_elsewhere(change, item) if {
	item.key[0] == "quantity"
	[_, name, quantity] := item.key
	not change.pools.after[name].count > quantity
}

_judged_elsewhere(change, item) if {
	item.key[0] in {"taint", "machine label"}
	not change.pools.after[item.key[1]]
}

_judged_elsewhere(_, item) if item.key[0] in {"s3", "endpoint"}

_judged_elsewhere(change, item) if {
	item.key[0] == "setting"
	_is_no_erasure(change, item.key[1])
}

_is_no_erasure(_, "profile")

_is_no_erasure(change, key) if settings.same(change, key)

_blocks_taken_back(change) := {_item([path], path, _blocks[path], "") |
	some path, _ in object.filter(change.drifted, _blocks)
	change.changed[path]
}

_blocks := {
	"cluster_agent_deployment_customization": "its cluster agent's settings",
	"fleet_agent_deployment_customization": "its Fleet agent's settings",
	"rke_config.additional_manifest": "its additional manifest",
	"rke_config.chart_values": "its chart values",
	"rke_config.registries.configs": "its registry settings",
	"rke_config.upgrade_strategy": "its upgrade strategy",
	"rke_config.machine_pools.drain_before_delete": "the draining of a pool",
	"rke_config.machine_pools.paused": "the pausing of a pool",
	"rke_config.machine_pools.unhealthy_node_timeout_seconds": "the health check of a pool",
}

# What the plan's own picture of the cluster lacks, and the apply does not send either.
_since_plan(change) := {item |
	cluster := live.items("provisioning_clusters")[change.id]
	not input.live.provisioning_clusters.outdated
	cluster.metadata.resourceVersion != change.before.resource_version
	known := union({_spellings(planned.key) | some planned in (_planned(change, "before") | _planned(change, "after"))})
	some item in _on_server(cluster)
	not json.marshal(item.key) in known
	not changes.hidden(change, item.attribute)
}

# A snapshot has a URL without its credentials.
_spellings(key) := {json.marshal(key), regex.replace(json.marshal(key), `://[^"]*@`, "://(sensitive)@")}

_planned(change, side) := union({
	_labels("label", "labels", value.fields(values, "labels")),
	_labels("annotation", "annotations", value.fields(values, "annotations")),
	{_variable(variable.name) | some variable in values.agent_env_vars},
	{_mirror(mirror.hostname, value.items(mirror, "endpoints")) | some mirror in values.rke_config[0].registries[0].mirrors},
	{_s3(target.bucket) | some target in values.rke_config[0].etcd[0].s3_config},
	_endpoint(value.fields(values, ["local_auth_endpoint", 0])),
	union({_planned_pool(key, pool) | some key, pool in change.pools[side]}),
	_settings(settings.global(change, side), "rke_config.machine_global_config"),
	union({_settings(selector.config, "rke_config.machine_selector_config.config") | some selector in settings.selectors(change, side)}),
}) if {
	values := change[side]
}

_on_server(cluster) := union({
	_labels("label", "labels", value.fields(cluster.metadata, "labels")),
	{_variable(variable.name) | some variable in cluster.spec.agentEnvVars},
	{_mirror(host, value.items(mirror, "endpoint")) | some host, mirror in cluster.spec.rkeConfig.registries.mirrors},
	{_s3(bucket) | bucket := cluster.spec.rkeConfig.etcd.s3.bucket},
	_endpoint(value.fields(cluster.spec, "localClusterAuthEndpoint")),
	union({_taints(key, pool) | some key, pool in pools.live_v2(cluster)}),
})

# The provider leaves Rancher's own keys alone.
_labels(noun, attribute, entries) := {_item([noun, name, setting], path, what, _placed(attribute, adoption.entry(name, setting))) |
	some name, setting in entries
	is_string(setting)
	not regex.match(`(cattle|rancher)\.io/`, name)
	path := $"{attribute}.{name}"
	what := $"{noun} {name}"
}

# Its value may be a secret, and a placeholder would overwrite it, so there is nothing to paste.
_variable(name) := _item(["variable", name], "agent_env_vars", $"agent variable {name}", "")

_mirror(host, endpoints) := _item(["mirror", host, endpoints], "rke_config.registries.mirrors", $"the mirror for {host}", hcl) if {
	hcl := _placed("rke_config", adoption.inside("registries", adoption.block("mirrors", {"hostname": host, "endpoints": endpoints})))
}

_s3(bucket) := _item(["s3", bucket], "rke_config.etcd.s3_config", $"its etcd snapshots in S3 bucket {bucket}", "")

_endpoint(endpoint) := {_item(["endpoint"], "local_auth_endpoint", "its authorized endpoint", hcl)} if {
	endpoint.enabled == true
	hcl := _placed("the resource", adoption.block("local_auth_endpoint", object.filter(endpoint, ["enabled", "fqdn"])))
} else := set()

_planned_pool(key, pool) := union({_taints(key, pool), _machine_labels(key, pool), {size}}) if {
	hcl := _placed(pool.name, adoption.line("quantity", pool.count))
	size := _item(["quantity", key, pool.count], "rke_config.machine_pools.quantity", $"the size of {pool.name} ({pool.count})", hcl)
}

_taints(key, pool) := {_item(["taint", key, taint], "rke_config.machine_pools.taints", what, hcl) |
	some taint in pool.taints
	what := $"taint {taint.key} of {pool.name}"
	hcl := _placed(pool.name, adoption.block("taints", taint))
}

_machine_labels(key, pool) := {_item(["machine label", key, name, setting], "rke_config.machine_pools.machine_labels", what, hcl) |
	some name, setting in pool.machine_labels
	what := $"machine label {name} of {pool.name}"
	hcl := _placed($"the machine_labels of {pool.name}", adoption.entry(name, setting))
}

_settings(document, path) := {_item(["setting", key, setting], attribute, what, hcl) |
	some key, setting in document
	attribute := $"{path}.{key}"
	what := $"setting {key}"
	hcl := _placed(trim_prefix(path, "rke_config."), adoption.entry(key, setting))
}

# The provider has no attribute for these, so no plan shows that they go.
_unmodelled(change) := union({
	_autoscaling(change, cluster),
	_userdata(change, cluster),
	_generation(config),
	_s3_retention(change, config),
	_webhook_settings(cluster),
}) if {
	cluster := live.items("provisioning_clusters")[change.id]
	config := cluster.spec.rkeConfig
} else := set()

_autoscaling(change, cluster) := {_item(["autoscaling", key], "rke_config.machine_pools", what, inexpressible) |
	some key, pool in pools.live_v2(cluster)
	bounds := pool.autoscaling
	change.pools.after[key]
	what := $"the autoscaling of {pool.name} ({bounds.min} to {bounds.max} machines)"
}

_userdata(change, cluster) := {_item(["userdata", key], "rke_config.machine_pools", what, inexpressible) |
	some key, pool in pools.live_v2(cluster)
	pool.has_userdata
	change.pools.after[key]
	what := $"the user data of {pool.name}"
}

_webhook_settings(cluster) := {_item(["webhook"], "rke_config", "its webhook's deployment settings", inexpressible)} if {
	cluster.spec.webhookDeploymentCustomization
} else := set()

_generation(config) := {_item(["generation"], "rke_config", "its provision generation, which restarts every node", inexpressible)} if {
	config.provisionGeneration > 0
} else := set()

_s3_retention(change, config) := {_item(["s3 retention"], "rke_config.etcd.s3_config", what, inexpressible)} if {
	config.etcd.s3.retention > 0
	not "retention" in object.keys(change.after.rke_config[0].etcd[0].s3_config[0])
	what := $"the retention of its S3 snapshots ({config.etcd.s3.retention})"
} else := set()
