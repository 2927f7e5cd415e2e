# Where a change to access is felt, so that the `clusters` entries of those clusters apply to its finding.
#
# A reach is a set of clusters, each with an id and a name. It may hold `everywhere` in their place.
package cattleguard.lib.reach

import data.cattleguard.lib.access
import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
import data.cattleguard.lib.value

everywhere := "everywhere"

# details are the fields that give a finding this reach. With none, it counts for its change's own cluster.
details(places) := {"everywhere": true} if {
	everywhere in places
} else := {"clusters": places} if {
	count(places) > 0
} else := {}

# of_new_binding is where the subject of a binding that the run creates gets its role.
of_new_binding(change) := of_global_role(change.after.global_role_id) if {
	change.type == "rancher2_global_role_binding"
} else := {clusters.with_id(split(access.scope(change.after), ":")[0])} if {
	refusal.is_given(access.scope(change.after))
} else := {clusters.of_change(refusal.made_for(change, "cluster_id"))} if {
	refusal.made_for(change, "cluster_id").type in clusters.types
} else := {clusters.with_id(project.cluster)} if {
	project := refusal.made_for(change, "project_id")
	project.cluster != ""
} else := {everywhere}

# of_global_role is where the holders of a global role have rights. Its own rules apply in Rancher's cluster.
of_global_role(id) := {everywhere} if {
	_reaches_every_cluster(id)
} else := {clusters.with_id("local")} if {
	some values in _global_role(id)
	not values.builtin == true
	count(value.items(values, "rules")) > 0
} else := set()

# is_well_known is true for a global role whose reach needs no lookup.
is_well_known(id) if id in {"admin", "restricted-admin", "user", "user-base", "clusters-create"}

# of_user is where a user, or a token of theirs, has rights now. The groups of an outside account are not known.
of_user(id) := {everywhere} if {
	some principal in live.items("users")[id].principalIds
	not regex.match(`^(local|system)://`, principal)
} else := object.get(_by_user, id, set())

_by_user := index.group(_bound)

_bound contains [binding.userId, place] if {
	some binding in live.items("global_role_bindings")
	some place in of_global_role(binding.globalRoleId)
}

_bound contains [binding.userId, clusters.with_id(binding.clusterId)] if some binding in live.items("cluster_role_bindings")

_bound contains [binding.userId, clusters.with_id(split(binding.projectId, ":")[0])] if some binding in live.items("project_role_bindings")

_reaches_every_cluster(id) if id in {"admin", "restricted-admin", "(unknown)"}

_reaches_every_cluster(id) if {
	some values in _global_role(id)
	some attribute in ["inherited_cluster_roles", "inherited_namespaced_rules"]
	count(value.items(values, attribute)) > 0
}

_reaches_every_cluster(id) if {
	some values in _global_role(id)
	not values.builtin == true
	count(access.wide_rules(values)) > 0
}

# Both the server and a state may know the role.
_global_role(id) := {values | values := access.global_role(id)} | object.get(_global_roles_in_states, id, set())

_global_roles_in_states := index.group({[change.id, change.before] | some change in changes.of("rancher2_global_role")})
