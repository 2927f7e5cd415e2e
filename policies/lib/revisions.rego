# Works out what the provider does to a cluster template's revisions.
package cattleguard.lib.revisions

import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.value

rows(values) := value.items(values, "template_revisions")

# is_edited is true for a template whose list of revisions changes; only then does the provider touch any.
is_edited(change) if {
	change.action == "update"
	change.changed.template_revisions
	is_array(change.after.template_revisions)
}

# deleted maps id to name for the revisions that the apply deletes: every live one that the new
# list lacks, even one that Terraform has never seen.
deleted(change) := object.remove(object.union(in_state, on_server), surviving) if {
	in_state := {row.id: value.text(row, "name") | some row in rows(change.before)}
	on_server := {id: name | some [id, name] in object.get(_by_template, change.id, set())}
	surviving := {_id_at(change, position) | some position, _ in rows(change.after)}
}

_by_template := index.group({[revision.clusterTemplateId, [id, revision.name]] | some id, revision in live.items("revisions")})

# A new row that lands where an old one stood takes over its id, so neither is created or deleted.
_id_at(change, position) := id if {
	id := value.text(change.after, ["template_revisions", position, "id"])
	not id in {"", "(unknown)"}
} else := value.text(change.before, ["template_revisions", position, "id"])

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
	dotted := concat(".", [step |
		some step in path
		is_string(step)
	])
}
