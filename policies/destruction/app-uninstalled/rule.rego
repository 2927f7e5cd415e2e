# METADATA
# title: An app is uninstalled
# description: |
#   Deleting or replacing an app is a Helm uninstall. The volume claims that its chart made go with
#   it, unless they carry `helm.sh/resource-policy: keep`. Up to 6.0.0 the provider also uninstalls
#   the app's CRD chart, which deletes every custom resource of those kinds.
#
#   Uninstalling a chart with resource definitions deletes every object of those kinds, in any namespace. Uninstalling a
#   storage chart harms the volumes that it provides: Longhorn deletes them, a CSI driver leaves them unusable, and an
#   NFS server takes their data with it. The rule finds the claims on those volumes through the release's `CSIDriver`
#   and `StorageClass` objects, and through its workloads.
#
#   `cluster_id`, `name` and `namespace` force a replacement, even where the value is only unknown
#   until apply.
# custom:
#   fix: |
#     The finding says why the plan does this, and gives the change or the command that avoids it.
#     If it is intended, waive it by its fingerprint.
#   basis: |
#     The plans are recorded from a real provider, but were not applied. What an uninstall takes with
#     it rests on reading the provider's source.
#   limits: |
#     The plan alone shows the uninstall. If the cluster cannot be read, the list of claims is unverified. A driver that
#     an operator registers at run time is known only for some common charts. For those charts, a waiver stops matching
#     when more claims come to depend on the app. For other charts, the waiver still matches.
#   triggers:
#     - types: [rancher2_app_v2]
#       actions: [delete, replace]
#       subject: apps
#       lookups_by_id: [claims]
#       evidence: [clusters, volumes]
#     - types: [rancher2_app, rancher2_multi_cluster_app]
#       actions: [delete, replace]
package cattleguard.rules["app-uninstalled"]

import data.cattleguard.lib.cascade
import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.contents
import data.cattleguard.lib.live
import data.cattleguard.lib.provider
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["app-uninstalled"].storage

findings contains result.error("destroys", change, cause.of_loss(change, {
	"summary": $"{_verb(change)} app {_title(change)}{_losses_in_brief(change, dependants)}",
	"message": $"Uninstalls app {_title(change)}{_where(change)}{_with_claims(change)}{_then(change)}.{_with_storage(dependants)}",
	"evidence": array.flatten([
		_dependant_lines(change, dependants),
		_definition_lines(change),
		_crds(change),
		contents.fates(change.cluster, _own(change)),
	]),
	"size": 1 + (10 * sum([count(_claims(change)), count(dependants), count(_definitions(change))])),
	"loses": [change.action, _claims(change), storage.by_chart_name(change), _definitions(change)],
	"formerly": [change.action, _claims(change)],
})) if {
	some change in input.selected
	not cascade.with_cluster(change)
	dependants := _dependants(change)
}

# The plan decides that the app goes. Only a cluster that should have answered leaves a gap.
decided contains result.ref(change) if {
	some change in input.selected
	live.status($"apps/{change.cluster}") in {"offline", "forbidden", "partial"}
}

decided contains result.ref(change) if {
	some change in input.selected
	cascade.with_cluster(change)
}

_title(change) := trim_prefix($"{value.text(change.before, "namespace")}/{changes.name(change)}", "/")

_where(change) := $" from cluster {live.cluster_name(change.cluster)}" if {
	change.cluster != ""
} else := " from every target"

_then(change) := ", then installs it afresh" if {
	change.action == "replace"
} else := ""

_verb(change) := "reinstalls" if {
	change.action == "replace"
} else := "uninstalls"

_losses_in_brief(change, dependants) := $", which provides storage to {text.plural(count(dependants), "volume claim")}" if {
	count(dependants) > 0
} else := $", deleting {text.plural(count(_claims(change)), "volume claim")}" if {
	count(_claims(change)) > 0
} else := $", deleting {text.plural(count(_definitions(change)), "resource definition")}" if {
	count(_definitions(change)) > 0
} else := ""

_release(change) := live.inside("apps", change.cluster)[_title(change)]

_claims(change) := {$"{resource.name}{contents.size(claim)}" |
	some resource in _release(change).spec.resources
	resource.kind == "PersistentVolumeClaim"
	namespace := object.get(resource, "namespace", change.before.namespace)
	claim := object.get(live.inside("claims", change.cluster), $"{namespace}/{resource.name}", {})
	value.text(claim, ["metadata", "annotations", "helm.sh/resource-policy"]) != "keep"
}

_own(change) := {concat("/", [object.get(resource, "namespace", change.before.namespace), resource.name]) |
	some resource in _release(change).spec.resources
	resource.kind == "PersistentVolumeClaim"
	_is_deleted(change, resource.name)
}

_is_deleted(change, name) if {
	some label in _claims(change)
	split(label, " ")[0] == name
}

_definitions(change) := {resource.name |
	some resource in _release(change).spec.resources
	resource.kind == "CustomResourceDefinition"
}

_definition_lines(change) := [$"every object of these kinds goes, in any namespace: {text.join(_definitions(change))}"] if {
	count(_definitions(change)) > 0
} else := []

# The claims that Helm deletes with the app are named already.
_dependants(change) := object.remove(storage.dependants(change, _resources(change)), _own(change))

_resources(change) := value.items(live.inside("apps", change.cluster), [_title(change), "spec", "resources"])

_dependant_lines(change, dependants) := text.lines({$"volume claim {id}{size} {loss}" |
	some id, loss in dependants
	size := contents.size(live.inside("claims", change.cluster)[id])
})

_with_storage(dependants) := $" It provides the storage of {text.named("volume claim", object.keys(dependants))}." if {
	count(dependants) > 0
} else := ""

_with_claims(change) := $", deleting {text.named("volume claim", _claims(change))}" if {
	count(_claims(change)) > 0
} else := ""

_crds(change) := [$"{provider.label(plan)} {verb} the CRD chart {chart}, and so every custom resource of its kinds; 6.1.0 does not"] if {
	plan := run.plan_of(change)
	chart := split(_release(change).spec.chart.metadata.annotations["catalog.cattle.io/auto-install"], "=")[0]
	verb := {"does": "also uninstalls", "may": "may also uninstall"}[provider.uninstalls_crds(plan, change.before)]
} else := []
