# Answers "who still uses this?" for every kind of object. The other files list each kind's users.
#
# A user has an `id`, a `name`, a `label` such as "cluster prod", the `clusters` that it is in, and
# the `owners` whose deletion ends it. Where `movable`, updating it can end its use too.
package cattleguard.lib.usage

import data.cattleguard.lib.order

# blocking are the users that Rancher will find when the apply reaches target, and refuse it for.
blocking(target, kind, id) := {user |
	some user in current(kind, id)
	not _gone(target, user)
}

# current are the users now.
current(kind, id) := object.get(_now(kind), [id], set())

# stranded are the users that are left once the whole run is applied.
stranded(kind, id) := object.get(_later(kind), [id], set())

names(users) := {user.name | some user in users}

labels(users) := {user.label | some user in users}

ids(users) := {user.id | some user in users}

clusters_of(users) := {cluster |
	some user in users
	some cluster in user.clusters
}

_gone(target, user) if {
	some id in user.owners
	order.destroyed_before(target, id)
}

_gone(target, user) if {
	user.movable
	order.moved_before(target, user.id)
}

_user(noun, id, name) := {"id": id, "name": name, "label": $"{noun} {name}", "clusters": set(), "owners": {id}, "movable": true}

_cluster_user(id, cluster) := object.union(_user("cluster", id, cluster.name), {"clusters": {cluster}})

# elsewhere says which of the users another stack of the run is giving the object to.
elsewhere(target, users) := sort({$"{label} is in stack {user.stack}" |
	some user in users
	not user.stack in {"", target.stack}
	label := object.get(user, "label", user.name)
})
