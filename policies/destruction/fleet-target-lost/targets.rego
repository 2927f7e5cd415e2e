# Finds the GitRepos that stop targeting a cluster. A cluster is given as its `workspace`, its `names` and its `labels`.
package cattleguard.rules["fleet-target-lost"].targets

import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.value
import data.cattleguard.rules["fleet-target-lost"].selectors

# as_seen leaves out the names and labels that no target asks for, so that most of a fleet's clusters share one answer.
as_seen(workspace, names, labels) := {"workspace": workspace, "names": names & _cluster_names, "labels": object.filter(labels, _label_keys)}

left(before, after) := {repo |
	some repo in _at_stake(before, after)
	_is_targeted(before, repo)
	not _is_targeted(after, repo)
}

# Within a workspace, only a GitRepo that asks about an edited label can be left.
_at_stake(before, after) := _repos[before.workspace] if {
	before.workspace != after.workspace
} else := {repo |
	some [key, label] in ((_pairs(before) | _pairs(after)) - (_pairs(before) & _pairs(after)))
	some watched in [[key, label], [key]]
	some repo in _watchers[watched]
}

_pairs(cluster) := {[key, label] | some key, label in cluster.labels}

_repos := index.group({[repo.metadata.namespace, repo] | some repo in live.items("git_repos")})

_watchers := index.group({[watched, repo] |
	some repo in live.items("git_repos")
	some target in _targets(repo)
	some selector in ({value.fields(target, "clusterSelector")} | _group_selectors(repo.metadata.namespace, target))
	some watched in selectors.watched(selector)
})

_label_keys := {watched[0] | some watched, _ in _watchers}

_cluster_names := {target.clusterName |
	some repo in live.items("git_repos")
	some target in _targets(repo)
}

# With no targets, a GitRepo goes to the group named default.
_targets(repo) := value.first([value.items(repo, ["spec", "targets"]), [{"clusterGroup": "default"}]])

# All that a target states must hold, and one that states nothing matches nothing.
_is_targeted(cluster, repo) if {
	repo.metadata.namespace == cluster.workspace
	some target in _targets(repo)
	count(target) > 0
	object.get(target, "clusterName", "") in (cluster.names | {""})
	selectors.matches(value.fields(target, "clusterSelector"), cluster.labels)
	_is_in_group(cluster, target)
}

_is_in_group(_, target) if not _asks_for_group(target)

_is_in_group(cluster, target) if {
	some selector in _group_selectors(cluster.workspace, target)
	selectors.matches(selector, cluster.labels)
}

_asks_for_group(target) if value.text(target, "clusterGroup") != ""

_asks_for_group(target) if target.clusterGroupSelector

# _group_selectors pick the clusters of the groups that a target asks for.
_group_selectors(workspace, target) := {group.spec.selector |
	_asks_for_group(target)
	some group in _groups[[workspace, value.text(target, "clusterGroup")]]
	selectors.matches(value.fields(target, "clusterGroupSelector"), value.fields(group.metadata, "labels"))
}

# The name "" stands for any group.
_groups := index.group({[[group.metadata.namespace, name], group] |
	some group in live.items("cluster_groups")
	some name in ["", group.metadata.name]
})
