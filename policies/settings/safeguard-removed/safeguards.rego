# The safeguards that a change takes away. loss.rego has the form of each.
package cattleguard.rules["safeguard-removed"].safeguards

import data.cattleguard.lib.changes
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["safeguard-removed"].backups
import data.cattleguard.rules["safeguard-removed"].draining
import data.cattleguard.rules["safeguard-removed"].ingress
import data.cattleguard.rules["safeguard-removed"].loss
import data.cattleguard.rules["safeguard-removed"].rollouts
import data.cattleguard.rules["safeguard-removed"].volumes

# lost gives a set of losses for each finding. A new kind of loss gets a set of its own, so that stored waivers still match.
lost(change) := [
	union({_snapshots(change), _bundled(change), _switches(change), _pace(change), _hardening(change)}),
	_ingress(change) | _s3_retention(change),
	backups.moved(change),
	backups.rarer(change),
	draining.before_restarts(change),
	draining.before_deletions(change),
	draining.care(change),
	rollouts.restarts(change),
	rollouts.rebuilds(change),
] if {
	change.type == "rancher2_cluster_v2"
} else := [(_switches(change) | _logging(change)), draining.before_restarts(change)] if {
	change.type == "rancher2_cluster"
} else := [draining.before_deletions(change)] if {
	change.type == "rancher2_node_pool"
} else := [rollouts.etcd_on_spot(change)] if {
	change.type == "rancher2_machine_config_v2"
} else := [volumes.lost(change)] if {
	change.type == "rancher2_storage_class_v2"
} else := [_quota(change), _extended_quota(change)]

_snapshots(change) := {loss.of("snapshots", "rke_config.etcd.disable_snapshots", "its etcd snapshots")} if {
	_etcd(change.after).disable_snapshots == true
	not _etcd(change.before).disable_snapshots == true
} else := _s3(change) | _retention(change)

_etcd(values) := value.fields(values, ["rke_config", 0, "etcd", 0])

_s3(change) := {loss.briefly(loss.of("s3", "rke_config.etcd.s3_config", what), "the S3 copies of its etcd snapshots")} if {
	not changes.hidden(change, "rke_config.etcd.s3_config")
	value.items(_etcd(change.after), "s3_config") == []
	bucket := _etcd(change.before).s3_config[0].bucket
	what := $"the copies of its etcd snapshots in S3 bucket {bucket}"
} else := set()

_retention(change) := {loss.of(["retention", new], "rke_config.etcd.snapshot_retention", what)} if {
	old := _kept(change.before)
	new := _kept(change.after)
	is_number(new)
	new * 2 < old
	what := $"all but {new} of the {old} etcd snapshots that it keeps"
} else := set()

_kept(values) := value.first([object.get(_etcd(values), "snapshot_retention", 0), 5])

_s3_retention(change) := {loss.of(["s3 retention", new], "rke_config.etcd.s3_config.retention", what)} if {
	change.changed["rke_config.etcd.s3_config.retention"]
	not _etcd(change.after).disable_snapshots == true
	old := _kept_in_s3(change.before)
	new := _kept_in_s3(change.after)
	is_number(new)
	new * 2 < old
	what := $"all but {new} of the {old} etcd snapshots that it keeps in S3"
} else := set()

_kept_in_s3(values) := value.first([object.get(target, "retention", 0), _kept(values)]) if {
	target := _etcd(values).s3_config[0]
	is_object(target)
}

_ingress(change) := {loss.briefly(loss.of(["ingress-controller", name], path, $"{brief}, which RKE2 stops deploying"), brief) |
	path := min(ingress.paths(change))
	some name in ingress.lost(change)
	brief := $"its ingress controller ({name})"
}

# Disabling a bundled chart uninstalls it.
_bundled(change) := {object.union(loss.of(chart, "rke_config.machine_global_config.disable", what), {"severity": severity, "brief": noun}) |
	some chart in (_disabled(change, "after") - _disabled(change, "before"))
	[severity, noun] := _charts[chart]
	what := $"{noun} ({chart}), which is uninstalled"
}

_disabled(change, side) := {chart | some chart in settings.words(settings.on_servers(change, side, "possible").disable)}

_charts := {
	"rke2-ingress-nginx": ["warning", "its ingress controller"],
	"rke2-traefik": ["warning", "its ingress controller"],
	"traefik": ["warning", "its ingress controller"],
	"rke2-metrics-server": ["warning", "the metrics that autoscalers need"],
	"metrics-server": ["warning", "the metrics that autoscalers need"],
	"local-storage": ["warning", "its local volume provisioner"],
	"rke2-snapshot-controller": ["warning", "its volume snapshot controller"],
	"rke2-coredns": ["error", "its DNS"],
	"coredns": ["error", "its DNS"],
}

_switches(change) := {loss.briefly(loss.of(attribute, attribute, what), split(what, ",")[0]) |
	some [attribute, path, what] in [
		["enable_network_policy", ["enable_network_policy"], "project network isolation"],
		["local_auth_endpoint.enabled", ["local_auth_endpoint", 0, "enabled"], _endpoint],
		["cluster_auth_endpoint.enabled", ["cluster_auth_endpoint", 0, "enabled"], _endpoint],
	]
	object.get(change.before, path, false) == true
	object.get(change.after, path, false) in value.blanks
	not changes.hidden(change, attribute)
}

_endpoint := "its authorized endpoint, the way in while Rancher is down"

_pace(change) := {loss.briefly(loss.of(attribute, path, what), $"rolling restarts of its {nodes}s") |
	some attribute, nodes in {"control_plane_concurrency": "control plane node", "worker_concurrency": "worker"}
	_concurrency(change.after, attribute) in {"0", "100%"}
	not _concurrency(change.before, attribute) in {"0", "100%"}
	path := $"rke_config.upgrade_strategy.{attribute}"
	what := $"rolling restarts, since a {nodes} concurrency of {_concurrency(change.after, attribute)} takes all of them at once"
}

_concurrency(values, attribute) := value.text(values, ["rke_config", 0, "upgrade_strategy", 0, attribute])

# Without a template, Pod Security goes with the profile, and that is the finding.
_hardening(change) := {loss.of("cis", "rke_config.machine_selector_config.config.profile", "the CIS profile's hardening")} if {
	value.text(change.after, rke2.template_attribute) != ""
	rke2.uses_cis(settings.on_servers(change, "before", "possible"))
	not null in settings.documents(change, "after")
	after := settings.on_servers(change, "after", "possible")
	not value.opaque(value.text(after, "profile"))
	not rke2.uses_cis(after)
} else := set()

_logging(change) := union({_eks_logs(change), _aks_logs(change), _gke_logs(change)})

_eks_logs(change) := {loss.of(dropped, "eks_config_v2.logging_types", $"its {text.named("control plane log", dropped)} in EKS")} if {
	not changes.hidden(change, "eks_config_v2.logging_types")
	dropped := _log_types(change.before) - _log_types(change.after)
	count(dropped) > 0
} else := set()

_log_types(values) := {kind | some kind in values.eks_config_v2[0].logging_types}

_aks_logs(change) := {loss.of("monitoring", "aks_config_v2.monitoring", "its logs and metrics in Azure")} if {
	change.before.aks_config_v2[0].monitoring == true
	change.after.aks_config_v2[0].monitoring == false
} else := set()

_gke_logs(change) := {loss.of(attribute, path, what) |
	some attribute, what in {"logging_service": "its logs at Google", "monitoring_service": "its metrics at Google"}
	change.after.gke_config_v2[0][attribute] == "none"
	change.before.gke_config_v2[0][attribute] != "none"
	path := $"gke_config_v2.{attribute}"
}

_quota(change) := {_quota_loss(dropped, "resource_quota", dropped)} if {
	not changes.hidden(change, "resource_quota.project_limit")
	dropped := _limited(change.before) - _limited(change.after)
	count(dropped) > 0
} else := set()

_quota_loss(key, attribute, dropped) := loss.briefly(whole, $"its quota on {summaries.list(dropped)}") if {
	whole := loss.of(key, attribute, $"its quota on {text.join(dropped)}, and so does each of its namespaces")
}

_limited(values) := {name |
	some name, limit in values.resource_quota[0].project_limit[0]
	not limit in value.blanks
}

# With the whole map gone, _quota has said so.
_extended_quota(change) := {_quota_loss(["extended", dropped], "resource_quota.project_limit.extended", dropped)} if {
	not changes.hidden(change, "resource_quota.project_limit.extended")
	count(_extended(change.after)) > 0
	dropped := _extended(change.before) - _extended(change.after)
	count(dropped) > 0
} else := set()

_extended(values) := object.keys(value.fields(values, ["resource_quota", 0, "project_limit", 0, "extended"]))
