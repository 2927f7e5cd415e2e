# Works out what the provider does to a cluster template's revisions, and who uses them.
package cattleguard.lib.revisions

import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.order
import data.cattleguard.lib.value

rows(values) := value.items(values, "template_revisions")

# edited are the templates whose list of revisions changes; only then does the provider touch any.
edited := [change |
	some change in changes.updated("rancher2_cluster_template")
	change.changed.template_revisions
	is_array(change.after.template_revisions)
]

# deleted maps id to name for the revisions that the apply deletes: every live one that the new
# list lacks, even one that Terraform has never seen.
deleted(change) := object.remove(object.union(in_state, on_server), surviving) if {
	in_state := {row.id: value.text(row, "name") | some row in rows(change.before)}
	on_server := object.get(_by_template, change.id, {})
	surviving := {_id_at(change, index) | some index, _ in rows(change.after)}
}

# A new row that lands where an old one stood takes over its id, so neither is created or deleted.
_by_template[revision.clusterTemplateId][id] := revision.name if some id, revision in live.items("revisions")

_id_at(change, index) := id if {
	id := value.text(change.after, ["template_revisions", index, "id"])
	not id in {"", "(unknown)"}
} else := value.text(change.before, ["template_revisions", index, "id"])

# rewritten lists the kept revisions that the provider sends to Rancher again, and why.
rewritten(change) := {{
	"id": old.id, "name": old.name, "why": why,
	"altered": why != no_authorization, "fails_unused": count(value.items(old, "questions")) == 0,
} |
	some old in rows(change.before)
	some new in rows(change.after)
	new.name == old.name
	why := _difference(old, new)
}

no_authorization := "it has no authorization block, which the provider takes for a change"

_difference(old, new) := $"the provider sees a change in {concat(", ", array.slice(paths, 0, 3))}" if {
	object.remove(old, ["default"]) != object.remove(new, ["default"])
	paths := sort({label(path) | some [path, _] in ((_leaves(old) | _leaves(new)) - (_leaves(old) & _leaves(new)))})
	count(paths) > 0
} else := no_authorization if {
	authorization := old.cluster_config[0].rke_config[0].authorization[0]
	value.text(authorization, "mode") == ""
}

_leaves(row) := {[path, leaf] |
	walk(object.remove(row, ["default"]), [path, leaf])
	type_name(leaf) in {"string", "number", "boolean"}
	not leaf in value.blanks
	leaf != "(unknown)"
}

# label shortens a path inside a revision to what a person would search for.
label(path) := trim_prefix(trim_prefix(dotted, "cluster_config."), "rke_config.") if {
	dotted := concat(".", [step | some step in path; is_string(step)])
}

# users names the clusters that are on a revision or template when the apply reaches target.
users(target, id) := {cluster.name | some cluster in _users[id]; not order.gone_before(target, cluster.id)}

_users[used] contains {"id": id, "name": cluster.name} if {
	some id, cluster in live.items("clusters")
	some field in ["clusterTemplateId", "clusterTemplateRevisionId"]
	used := cluster[field]
}

_users[used] contains {"id": change.id, "name": changes.name(change)} if {
	some change in changes.of("rancher2_cluster")
	not input.live.clusters.items[change.id]
	some field in ["cluster_template_id", "cluster_template_revision_id"]
	used := change.before[field]
}
