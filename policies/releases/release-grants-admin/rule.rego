# METADATA
# title: A chart or a manifest makes someone an administrator of the cluster
# description: |
#   | What the release brings | Severity |
#   |-|-|
#   | A binding of `cluster-admin`, `admin` or `edit` to everybody, such as the group `system:unauthenticated` | error |
#   | A cluster role binding of `cluster-admin`, or a new subject in one | warning |
#   | A cluster role that starts to allow everything | warning |
#   | A binding of any other role to those who have not signed in | warning |
# custom:
#   fix: Bind a role with only the rights that are needed. If the app does need them all, waive it.
#   basis: A real upgrade with Helm made the binding that was predicted.
#   limits: Narrower rights that lead to the same, such as reading every secret, are not reported. Nor is a hook's binding.
#   triggers:
#     - {types: [rancher2_app_v2], actions: [create, update, replace], evidence: [clusters]}
#     - types: [rancher2_cluster_v2]
#       actions: [create, update, replace]
#       changed: [rke_config.additional_manifest, rke_config.chart_values]
#       reads: []
package cattleguard.rules["release-grants-admin"]

import data.cattleguard.lib.releases
import data.cattleguard.lib.value

findings contains releases.finding("error", "grants", [change, release], harms) if {
	some [change, release] in releases.selected
	harms := {_grant(release, item, subject) |
		some [item, subject] in _new_holders(release)
		_opens_the_cluster(release, item, subject)
	}
}

findings contains releases.finding("warning", "grants", [change, release], grants | _unlimited_roles(release)) if {
	some [change, release] in releases.selected
	grants := {_grant(release, item, subject) |
		some [item, subject] in _new_holders(release)
		_is_wide(item, subject)
		not _opens_the_cluster(release, item, subject)
	}
}

_new_holders(release) := [[item, subject] |
	some item in releases.written(release, {"ClusterRoleBinding", "RoleBinding"})
	some subject in item.after.subjects
	not _held_before(item, subject)
]

_held_before(item, subject) if {
	item.before.role.name == item.after.role.name
	_who(subject) in {_who(earlier) | some earlier in item.before.subjects}
}

_who(subject) := $"service account {trim_prefix($"{value.text(subject, "namespace")}/{subject.name}", "/")}" if {
	subject.kind == "ServiceAccount"
} else := $"{lower(subject.kind)} {subject.name}"

_strangers := {"system:anonymous", "system:unauthenticated"}

_everybody := _strangers | {"system:authenticated", "system:serviceaccounts"}

_opens_the_cluster(release, item, subject) if {
	subject.name in _everybody
	item.after.role.name in ({"cluster-admin", "admin", "edit"} | {role.name | some role in _made_unlimited(release)})
}

_is_wide(item, _) if {
	item.kind == "ClusterRoleBinding"
	item.after.role.name == "cluster-admin"
}

# Kubernetes has these two roles for just that.
_is_wide(item, subject) if {
	subject.name in _strangers
	not item.after.role.name in {"system:public-info-viewer", "system:service-account-issuer-discovery"}
}

_fix := "Bind a role with only the rights that are needed."

_grant(release, item, subject) := releases.harm(
	$"gives {item.after.role.name} to {_who(subject)}",
	$"gives the role {item.after.role.name} to {_who(subject)}, through {releases.label(release, item)}",
	[item.kind, item.namespace, item.after.role.name, _who(subject)],
	_fix,
)

_unlimited_roles(release) := {harm |
	some item in _made_unlimited(release)
	harm := releases.harm(
		$"lets ClusterRole {item.name} do everything",
		$"lets ClusterRole {item.name} do everything with every resource, as cluster-admin does",
		["unlimited", item.name],
		_fix,
	)
}

_made_unlimited(release) := [item |
	some item in releases.written(release, {"ClusterRole"})
	_allows_everything(item, "after")
	not _allows_everything(item, "before")
]

_allows_everything(item, side) if {
	some rule in item[side].rules
	"*" in rule.apiGroups
	"*" in rule.resources
	"*" in rule.verbs
}
