# METADATA
# title: A machine setting takes away something that a running cluster relies on
# description: |
#   The nodes of an RKE2 or K3s cluster restart with the setting, and what worked before may not.
#
#   | Setting | What happens |
#   |-|-|
#   | `datastore-endpoint` changes (an error) | the servers start on another datastore, without the cluster's state |
#   | `disable` gets the cluster's network plugin, or a chart of its cloud provider (an error) | the chart is uninstalled |
#   | `disable` gets a chart of resource definitions or runtime classes | those go, and what uses them fails |
#   | `disable-kube-proxy` goes on, on K3s | services stop working, unless the network plugin serves them |
#   | `tls-san` loses a name | a new certificate lacks that name |
#   | `service-node-port-range` loses ports | services cannot be given those ports again |
#   | `system-default-registry` or an image changes, or `disable-default-registry-endpoint` goes on | a node that cannot pull stays down |
#   | The runtime, its snapshotter, the kubelet's program, or a node's address or interface changes | pods or nodes may not come back |
#   | `ingress-controller` starts with another controller | an Ingress without a class moves to that one |
#   | `etcd-snapshot-dir` changes | the snapshots so far are no longer listed or pruned |
#
#   `safeguard-removed` reports the loss of the other bundled charts, such as CoreDNS or the ingress controller.
# custom:
#   fix: Keep the old value, or do what the finding says first and then waive it.
#   basis: Rests on reading the source of Rancher, RKE2 and K3s.
#   limits: |
#     No registry is asked for its images, and no service for its ports. Without Rancher's lists for the release,
#     a setting that only some releases pass on is taken to reach the nodes.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config, rke_config.machine_selector_config]
#       reads: []
#       lookups: [releases]
#       later: true
package cattleguard.rules["setting-disrupts"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.cloud_providers
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.result
import data.cattleguard.lib.settings
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text

findings contains result.finding(harm.severity, "breaks", change, {
	"attribute": edit.path,
	"summary": harm.summary,
	"cause": json.marshal(harm.loses),
	"message": $"{_verbs[harm.severity]} cluster {changes.name(change)}: {harm.why}.{edit.caveat}",
	"fix": harm.fix,
	"size": result.whole_cluster,
	"loses": [edit.key, harm.loses],
}) if {
	some change in input.selected
	some edit in key_edits.of(change)
	some harm in union({_charts(edit), _replaced(edit), _harms(edit)})
}

# The release's lists can only clear a finding.
decided contains result.ref(change) if some change in input.selected

_harms(edit) := {_harm(edit)} if {
	_harm(edit)
} else := set()

_verbs := {"error": "Breaks", "warning": "May disrupt"}

_warning(loses, summary, why, fix) := {"severity": "warning", "loses": loses, "summary": summary, "why": why, "fix": fix}

_error(loses, summary, why, fix) := object.union(_warning(loses, summary, why, fix), {"severity": "error"})

# The endpoint holds a password, so neither value is named.
_harm(edit) := _error(
	"datastore",
	"the servers move to another datastore",
	"datastore-endpoint changes, and nothing carries the cluster's state to the new datastore",
	"Keep the old value. If the same database only has a new address or password, waive this finding.",
) if {
	edit.key == "datastore-endpoint"
}

_harm(edit) := _warning(
	names,
	$"loses {summaries.list(names)} from tls-san",
	$"tls-san loses {text.join(names)}. Once the API server's certificate is made anew, clients that use such a name fail",
	"Keep the name until no kubeconfig, load balancer or node uses it.",
) if {
	edit.key == "tls-san"
	key_edits.is_whole(edit.new)
	names := key_edits.removed(edit)
	count(names) > 0
}

_harm(edit) := _warning(
	new,
	$"its node ports narrow to {new[0]}-{new[1]}",
	$"its node ports go from {old[0]}-{old[1]} to {new[0]}-{new[1]}. A service with a port outside them cannot be made again",
	"Keep the old range inside the new one, or move such services first.",
) if {
	edit.key == "service-node-port-range"
	[old, new] := [settings.port_range(_with_default(edit, config)) | some config in [edit.before, edit.after]]
	[min([old[0], new[0]]), max([old[1], new[1]])] != new
}

_harm(edit) := _warning(
	first,
	$"its default ingress class becomes {first}",
	$"{first} becomes its default ingress class in place of {former}, so a new Ingress without a class goes there",
	$"Keep {former} first in ingress-controller until every Ingress names its class.",
) if {
	edit.key == "ingress-controller"
	former := settings.words(edit.old)[0]
	first := settings.words(edit.new)[0]
	{former, first} == {"ingress-nginx", "traefik"}
	former in key_edits.words(edit.new)
}

# On RKE2, setting-cannot-change reports this.
_harm(edit) := _warning(
	"on",
	"loses kube-proxy",
	"with disable-kube-proxy, services stop working unless the network plugin takes its place",
	"Have the network plugin replace kube-proxy first.",
) if {
	[edit.distribution, edit.key] == ["k3s", "disable-kube-proxy"]
	key_edits.switches_on(edit)
}

_harm(edit) := _warning(
	"on",
	"pulls no longer fall back from a mirror",
	"with disable-default-registry-endpoint, a pod whose image a mirror lacks does not start",
	"Check that each mirror has every image that the cluster runs.",
) if {
	edit.key == "disable-default-registry-endpoint"
	key_edits.switches_on(edit)
}

_with_default(edit, config) := object.get(config, edit.key, settings.defaults[edit.distribution][edit.key])

_replaced(edit) := {_warning(new, $"sets {edit.key} to {new}", $"{edit.key} goes from {old} to {new}. {risk}", fix) |
	[risk, fix] := _risks[_kind(edit.key)]
	old := _shown(edit.key, edit.old)
	new := _shown(edit.key, edit.new)
	old != new
	not _is_malformed(edit, new)
}

# setting-stops-nodes reports these.
_is_malformed(edit, new) if {
	edit.key == "system-default-registry"
	contains(new, "://")
}

_is_malformed(edit, new) if {
	edit.distribution == "rke2"
	_kind(edit.key) == "image"
	contains(new, "://")
}

_shown(key, setting) := object.get(_defaults, key, "the default") if {
	setting in {null, false, "false"}
} else := $"{setting}"

_defaults := {"bind-address": "0.0.0.0", "default-runtime": "runc", "snapshotter": "overlayfs"}

_kind(key) := "image" if {
	endswith(key, "-image")
} else := "runtime" if {
	key in {"container-runtime-endpoint", "default-runtime", "docker", "image-service-endpoint", "kubelet-path", "snapshotter"}
} else := "address" if {
	key in {"advertise-address", "bind-address", "flannel-iface", "node-ip"}
} else := key

_risks := {
	"address": [
		"A node that does not have it, or that the others cannot reach there, drops out of the cluster",
		"Check it on every node that gets the setting.",
	],
	"etcd-snapshot-dir": [
		"The snapshots in the old folder are no longer listed, offered for a restore, or pruned",
		"Copy the snapshots to the new folder on each etcd node, or take a new one straight after the apply.",
	],
	"image": [
		"What runs from that image stays down if it cannot be pulled, or does not fit the cluster's version",
		"Check that the nodes can pull the image, and that it is the one for this release.",
	],
	"runtime": [
		"A node that is not set up for it starts no pods",
		"Prepare every node that gets the setting, and try it on one pool first, with a selector.",
	],
	"system-default-registry": [
		"Each node pulls its system images anew, and stays down if one cannot be had there",
		"Check that the registry has this release's images, and that registries has its credentials.",
	],
}

_charts(edit) := {_uninstalled(edit, chart) |
	edit.key == "disable"
	some chart in key_edits.added(edit)
}

_uninstalled(edit, chart) := _error(chart, $"loses {noun} ({chart})", $"{chart} is uninstalled, so {so}", _keep(chart)) if {
	[noun, so] := _vital(edit)[chart]
} else := _warning(chart, $"loses {chart}", $"{chart} is uninstalled, so {so}", _keep(chart)) if {
	so := _lesser[chart]
	not _goes_with_its_chart(edit, chart)
}

_keep(chart) := $"Take {chart} out of disable, or waive this finding if something else takes its place."

_vital(edit) := object.union(
	{chart: ["its network plugin", "pods lose their network"] | some chart in key_edits.network_charts(edit)},
	{chart: ["a part of its cloud provider", "volumes or new nodes stop working"] |
		some chart in cloud_providers.charts[edit.after["cloud-provider-name"]]
	},
)

_lesser := {
	"rke2-runtimeclasses": "pods that name one of its runtime classes are refused",
	"rke2-snapshot-controller-crd": "the definitions of volume snapshots go",
	"runtimes": "pods that name one of its runtime classes are refused",
}

_goes_with_its_chart(edit, chart) if {
	endswith(chart, "-crd")
	trim_suffix(chart, "-crd") in key_edits.added(edit)
}
