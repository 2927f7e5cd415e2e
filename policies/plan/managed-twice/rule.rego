# METADATA
# title: Two resources manage one object
# description: |
#   Where two stacks, or two blocks of one, have the same object in their state, each apply undoes the
#   other's. That is a warning. Where one deletes what the other keeps, or both create an object of
#   one name, it is an error.
#
#   Handing an object over, with `removed` on one side and `import` on the other, is fine.
# custom:
#   fix: Keep the object in one place. In the other, read it with a data source, and take it out of the state.
#   basis: Follows from how Terraform keeps state.
#   limits: |
#     Only the stacks of one run are compared. Two plans of the same stack are not compared, since only one of them can
#     be applied.
#   triggers:
#     - types: [rancher2_*]
package cattleguard.rules["managed-twice"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.finding(clash.severity, clash.effect, change, {
	"summary": clash.summary,
	"message": clash.message,
	"together": clash.message,
	"loses": [clash.effect, clash.owners],
	"everywhere": _is_access_outside_a_cluster(change),
}) if {
	count(_clashes) > 0
	some change in input.selected
	clash := _clashes[result.ref(change)]
}

default _is_access_outside_a_cluster(_) := false

_is_access_outside_a_cluster(change) if {
	change.cluster == ""
	regex.match(`^rancher2_(auth_config_.*|global_role(_binding)?|role_template|user|.*token)$`, change.type)
}

# _clashes has each clash under the change that carries its finding, one for each plan.
_clashes := {result.ref(carrier): clash |
	some owners in _owners
	_are_rivals(owners)
	[severity, effect, consequence] := _clash(owners)
	clash := {
		"severity": severity,
		"effect": effect,
		"summary": _in_brief(effect, max(owners).title),
		"message": $"{text.join({run.label(owner) | some owner in owners})} {consequence}.",
		"owners": {[owner.stack, owner.address] | some owner in owners},
	}
	some carrier in run.first_of_each_plan({owner |
		some owner in owners
		owner.action != "no-op"
	})
}

_owners := index.group([[identity, object.union(_summary(change), {"name": changes.name(change), "title": changes.in_brief(change)})] |
	# In nearly every run, each object has one owner.
	count({pair[0] | some pair in _identified}) < count(_identified)
	some [identity, change] in _identified
])

_identified := [[_identity(change), change] |
	some change in run.all_changes
	startswith(change.type, "rancher2_")
	not change.type in _state_only
	change.action != "forget"
	change.deposed == ""
]

_summary(change) := object.filter(change, ["plan", "stack", "address", "deposed", "action"])

_state_only := {"rancher2_bootstrap", "rancher2_cluster_sync"}

_identity(change) := [change.type, change.cluster, change.id] if {
	change.id != ""
} else := [change.type, change.cluster, "new", names] if {
	attributes := _unique_names[change.type]
	names := [value.text(change.after, attribute) | some attribute in attributes]
	not "(unknown)" in names
	not _place_is_unknown(change)
}

_place_is_unknown(change) if {
	change.cluster == ""
	"(unknown)" in {value.text(change.after, "cluster_id"), value.text(change.after, "project_id")}
}

# Rancher takes only one object with these values.
_unique_names := {
	"rancher2_app_v2": ["namespace", "name"],
	"rancher2_catalog_v2": ["name"],
	"rancher2_cluster": ["name"],
	"rancher2_cluster_v2": ["fleet_namespace", "name"],
	"rancher2_config_map_v2": ["namespace", "name"],
	"rancher2_namespace": ["name"],
	"rancher2_pod_security_admission_configuration_template": ["name"],
	"rancher2_secret_v2": ["namespace", "name"],
	"rancher2_storage_class_v2": ["name"],
	"rancher2_user": ["username"],
}

_are_rivals(owners) if count({owner.stack | some owner in owners}) > 1

_are_rivals(owners) if count({owner.plan | some owner in owners}) < count(owners)

_clash(owners) := ["error", "refused", $"both create {name}, so the second to try will fail"] if {
	{owner.action | some owner in owners} == {"create"}
	name := max(owners).name
} else := ["error", "destroys", $"manage the same object, {max(owners).name}, and one deletes it from under the other"] if {
	actions := {owner.action | some owner in owners}
	count(actions & {"delete", "replace"}) > 0
	actions != {"delete"}
} else := ["warning", "overwrites", $"manage the same object, {max(owners).name}, so each apply undoes the other"] if {
	"update" in {owner.action | some owner in owners}
}

_in_brief("refused", title) := $"refused: {title} is created twice"

_in_brief("destroys", title) := $"one resource deletes {title}, which another still manages"

_in_brief("overwrites", title) := $"{title} is managed twice, so each apply undoes the other"
