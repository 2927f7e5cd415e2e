# METADATA
# title: A setting keeps the nodes, or the API server, from starting
# description: |
#   Rancher hands the settings to the nodes unchecked, and the first server to restart does not come back:
#
#   - `profile: cis` beside `protect-kernel-defaults: false`, which a selector with no `config` sets.
#   - An admission plugin that is both enabled and disabled.
#   - `EventRateLimit` without an admission file of the cluster's own, which must hold its limits.
#   - A value that is not one of the choices for `cni`, `profile`, `ingress-controller`, `egress-selector-mode`, `flannel-backend`
#     or `secrets-encryption-provider`, or a switch that is neither true nor false.
#   - A network, address, port range, registry or image that cannot be parsed; pod and service networks that overlap; a DNS address
#     outside the service network.
#   - An item of `control-plane-resource-*` or `control-plane-probe-configuration` that cannot be parsed, or a limit below its request.
#   - The API server, etcd, the scheduler or the controller manager disabled on every server, or a mount that hides a component's program.
#
#   Adding a `profile` or `protect-kernel-defaults` to a running cluster is a warning, since the nodes must have been prepared for it.
# custom:
#   fix: Correct the setting before the apply.
#   basis: Rests on reading the source of RKE2, K3s and Kubernetes.
#   limits: |
#     Files on the nodes cannot be read. Without Rancher's lists for the release, a setting that only some releases pass on
#     is taken to reach the nodes.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config, rke_config.machine_selector_config]
#       reads: []
#       lookups: [releases]
#       later: true
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], lookups: [releases], later: true}
package cattleguard.rules["setting-stops-nodes"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.result
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.rules["setting-stops-nodes"].values

findings contains result.finding(fault.severity, "breaks", change, {
	"attribute": fault.attribute,
	"summary": fault.summary,
	"message": $"Breaks cluster {changes.name(change)}{fault.why}.",
	"fix": fault.fix,
	"size": result.whole_cluster,
	"loses": fault.key,
}) if {
	some change in input.selected
	some fault in _new_faults(change)
}

findings contains result.finding(fault.severity, "breaks", change, {
	"attribute": edit.path,
	"summary": fault.summary,
	"message": $"{_verbs[fault.severity]} cluster {changes.name(change)}: {fault.why}.{edit.caveat}",
	"fix": fault.fix,
	"size": result.whole_cluster,
	"loses": [edit.key, fault.loses],
}) if {
	some change in input.selected
	some edit in key_edits.of(change)
	some fault in values.faults(change, edit)
}

# The release's lists can only clear a finding.
decided contains result.ref(change) if some change in input.selected

_verbs := {"error": "Breaks", "warning": "May break"}

_new_faults(change) := _faults(change, "after") - _faults(change, "before") if {
	change.action == "update"
} else := {fault |
	some fault in _faults(change, "after")
	fault.severity == "error"
}

_faults(change, side) := union({_profile(config), _contradicted(config), _rate_limit(config)}) if {
	not null in settings.documents(change, side)
	config := settings.on_servers(change, side, "possible")
}

_profile(config) := {{
	"key": "kernel defaults",
	"severity": "error",
	"attribute": "rke_config.machine_selector_config",
	"summary": "RKE2 stops: the CIS profile needs protect-kernel-defaults",
	"why": ": RKE2 does not start with the CIS profile while protect-kernel-defaults is false",
	"fix": "Set protect-kernel-defaults to true. A machine_selector_config block with no config sets it to false.",
}} if {
	rke2.uses_cis(config)
	config["protect-kernel-defaults"] in {false, "false"}
} else := {{
	"key": "cis",
	"severity": "warning",
	"attribute": "rke_config.machine_selector_config",
	"summary": "gets the CIS profile, which stops nodes that are not prepared",
	"why": " unless its nodes are prepared: with the CIS profile, RKE2 starts only with its kernel settings and an etcd user",
	"fix": "Apply RKE2's CIS kernel settings on every node, and add the etcd user and group on the servers, first.",
}} if {
	rke2.uses_cis(config)
} else := set()

_contradicted(config) := {_both(plugin) | some plugin in (rke2.plugins_in(config, "enable") & rke2.plugins_in(config, "disable"))}

_both(plugin) := {
	"key": ["both", plugin],
	"severity": "error",
	"attribute": "rke_config.machine_global_config",
	"summary": $"the API server stops: {plugin} is enabled and disabled",
	"why": $": the API server does not start with {plugin} both enabled and disabled",
	"fix": "Take the plugin out of one of the two lists.",
}

_rate_limit(config) := {{
	"key": "rate limit",
	"severity": "error",
	"attribute": "rke_config.machine_global_config",
	"summary": "the API server stops: EventRateLimit has no limits",
	"why": ": the API server does not start with EventRateLimit and no limits for it",
	"fix": "Put the limits in an admission file, and name that with admission-control-config-file.",
}} if {
	"EventRateLimit" in rke2.plugins_in(config, "enable")
	not config["pod-security-admission-config-file"]
	every file in settings.flag(config, "admission-control-config-file") {
		endswith(file, "/rancher-psact.yaml")
	}
} else := set()
