# METADATA
# title: A Rancher object is deleted or replaced
# description: |
#   This rule covers the resource types that have no rule of their own. The severity depends on what is lost.
#
#   | Types | Deleted | Replaced |
#   |-|-|-|
#   | users, etcd snapshots | error | error |
#   | secrets, certificates, registries, PodSecurityPolicy templates | error | warning |
#   | settings, OIDC clients | warning | warning |
#   | role bindings, if nobody loses a role, as when a list shifts | note | note |
#   | other role bindings | warning | warning |
#   | tokens, config maps, storage classes, catalogs, alerting, logging, DNS | warning | note |
#   | `bootstrap`, `feature`, `cluster_sync`: only the state changes | nothing | nothing |
#
#   A finding about a user, a token or a global role binding counts for each cluster in which it ends access.
# custom:
#   fix: The finding says why the plan does this, and gives the change or the command that avoids it.
#   basis: Bindings, users and secrets are recorded on a real server. The other types rest on reading source.
#   triggers:
#     - types:
#         - rancher2_*token
#         - rancher2_*_alert_*
#         - rancher2_*_logging
#         - rancher2_global_dns*
#         - rancher2_secret*
#         - rancher2_catalog
#         - rancher2_certificate
#         - rancher2_cluster_proxy_config_v2
#         - rancher2_config_map_v2
#         - rancher2_etcd_backup
#         - rancher2_notifier
#         - rancher2_oidc_client
#         - rancher2_pod_security_policy_template
#         - rancher2_registry
#         - rancher2_setting
#         - rancher2_storage_class_v2
#         - rancher2_user
#       actions: [delete, replace]
#     - {types: [rancher2_*_binding], actions: [delete, replace], evidence: [users, clusters]}
#     - {types: [rancher2_global_role_binding], actions: [delete, replace], lookups: [global_roles], later: true}
#     - types: [rancher2_user, rancher2_*token]
#       actions: [delete, replace]
#       lookups: [users, global_roles, global_role_bindings, cluster_role_bindings, project_role_bindings]
#       evidence: [clusters]
#       later: true
package cattleguard.rules["resource-destroyed"]

import data.cattleguard.lib.access
import data.cattleguard.lib.cascade
import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.deletion_costs
import data.cattleguard.lib.reach
import data.cattleguard.lib.result
import data.cattleguard.lib.value

findings contains result.finding(severity, _effect(change), change, _loss(change, $"deletes {noun} {changes.name(change)}", message)) if {
	some [change, weight] in _weighed
	change.action == "delete"
	[severity, _, noun, loss] := weight
	message := $"Deletes {noun} {changes.name(change)}: {loss}."
}

findings contains result.finding(severity, _effect(change), change, _loss(change, summary, message)) if {
	some [change, weight] in _weighed
	change.action == "replace"
	[_, severity, noun, loss] := weight
	severity != "note"
	summary := $"deletes {noun} {changes.name(change)} and makes a new one"
	message := $"Deletes {noun} {changes.name(change)} and makes a new one. For the old one, {loss}."
}

findings contains result.note(change, object.remove(cause.explained(change, {"summary": summary, "message": message}), ["fix"])) if {
	some [change, weight] in _weighed
	change.action == "replace"
	[_, severity, noun, _] := weight
	severity == "note"
	summary := $"{noun} {changes.name(change)} is made anew at once"
	message := $"Replaces {noun} {changes.name(change)}; a new one comes straight back."
}

# A binding is judged by its subject, so that a list which only shifts is no loss for those who stay.
findings contains result.warning(
	"revokes",
	change,
	object.union(details, {"loses": access.grants(change.before), "formerly": details.loses}),
) if {
	some change in _bindings
	not _nobody_loses(change)
	message := $"Takes {access.role_and_scope(change.before)} from {access.subject_name(change.before)}."
	summary := $"{access.subject_name(change.before)} loses {access.role_in_brief(change.before)}{_in_exchange(change)}"
	details := _loss(change, summary, message)
}

findings contains result.note(change, {
	"summary": "nobody loses a role: another binding gives the same",
	"message": message,
	"together": "Bindings are deleted, but everyone keeps their role through another.",
}) if {
	some change in _bindings
	_nobody_loses(change)
	message := $"Deletes a binding, but {access.subject_name(change.before)} keeps {access.role_and_scope(change.before)} through another."
}

# The lookups only tell in which clusters access ends.
decided contains result.ref(change) if {
	some change in input.selected
	not _needs_lookups(change)
}

_needs_lookups(change) if {
	change.type == "rancher2_global_role_binding"
	not reach.is_well_known(change.before.global_role_id)
	not _nobody_loses(change)
}

_needs_lookups(change) if change.type == "rancher2_user"

_needs_lookups(change) if {
	_is_unscoped_token(change)
	change.action == "delete"
}

_is_unscoped_token(change) if {
	endswith(change.type, "token")
	change.cluster == ""
}

_loss(change, summary, message) := cause.of_loss(change, details) if {
	details := object.union({"summary": summary, "message": message}, reach.details(_reach(change)))
}

# Any other object counts for the cluster that it is in.
_reach(change) := reach.of_global_role(value.text(change.before, "global_role_id")) if {
	change.type == "rancher2_global_role_binding"
} else := reach.of_user(change.id) if {
	change.type == "rancher2_user"
} else := reach.of_user(value.text(change.before, "user_id")) if {
	_is_unscoped_token(change)
} else := set()

_bindings := [change |
	some change in input.selected
	change.type in access.binding_types
	not cascade.with_cluster(change)
]

# A promotion replaces the binding, and would otherwise read as a loss alone.
_in_exchange(change) := $", and gets {access.role_label(change.after)}" if {
	change.action == "replace"
	access.subject_name(change.after) == access.subject_name(change.before)
	access.scope(change.after) == access.scope(change.before)
} else := ""

_nobody_loses(change) if access.survives(change)

_nobody_loses(change) if access.may_survive(change)

_weighed := [[change, weight] |
	some change in input.selected
	not change.type in access.binding_types
	not cascade.with_cluster(change)
	weight := deletion_costs.weights[change.type]
]

_effect(change) := "revokes" if {
	endswith(change.type, "token")
} else := "destroys"
