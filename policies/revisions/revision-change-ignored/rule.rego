# METADATA
# title: The provider silently ignores a change to a revision
# description: |
#   The apply reports success and does not do what the configuration says, when:
#
#   - An existing revision is edited. The provider matches revisions by name and keeps the state's
#     values, so the plan says "No changes".
#   - A new name lands at a position that an old revision held: a rename, or replacing the last one.
#   - An earlier revision is dropped and another added in one change, which leaves a nameless row.
# custom:
#   fix: Never edit a revision. Add a new one at the end of the list in one apply, and remove the old one in another.
#   basis: Each of these is recorded on a real server.
#   limits: |
#     Plans carry only literal values of the configuration. An edit is not seen if it is made through
#     a variable, a local, a function or a `dynamic` block, or if it removes a setting.
#   triggers:
#     - types: [rancher2_cluster_template]
#       actions: [update, no-op]
package cattleguard.rules["revision-change-ignored"]

import data.cattleguard.lib.result
import data.cattleguard.lib.revisions
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.warning("ignored", change, {
	"attribute": "template_revisions",
	"item": min(new | {"~"}),
	"summary": _shortfall_in_brief(new),
	"message": $"The apply will report success, but {_shortfall(change, new)}.",
	"fix": "Use two applies: first add the new revision at the end of the list, then remove the old one.",
	"cause": "position",
	"loses": new,
}) if {
	some change in input.selected
	revisions.is_edited(change)
	new := _displacing(change)
	count(new) + count(_holes(change)) > 0
}

findings contains result.warning("ignored", change, {
	"attribute": concat(".", array.concat(["template_revisions"], [step |
		some step in edits[0].path
		is_string(step)
	])),
	"item": edits[0].name,
	"summary": $"the edit to {text.counted("revision", names)} is ignored",
	"message": $"The apply will ignore the edit to {text.named("revision", names)}: the provider never changes a revision.",
	"evidence": text.lines({_describe(edit) | some edit in edits}),
	"fix": "Undo the edit, add a revision with a new name at the end of the list, and move clusters to it.",
	"cause": "edit",
	"loses": {[edit.name, edit.path] | some edit in edits},
}) if {
	some change in input.selected
	edits := _dropped_edits(change)
	count(edits) > 0
	names := {edit.name | some edit in edits}
}

_old_names(change) := [value.text(row, "name") | some row in revisions.rows(change.before)]

_displacing(change) := {row.name |
	some index, row in revisions.rows(change.after)
	index < count(_old_names(change))
	not value.text(row, "name") in array.concat(_old_names(change), [""])
}

_holes(change) := [index |
	some index, row in revisions.rows(change.after)
	value.text(row, "name") == ""
]

_shortfall(change, new) := concat("", [
	$"not create {text.named("revision", new)}, nor remove {text.join(kept)}: ",
	"the provider confuses a new revision with the old one at its place in the list",
]) if {
	count(new) > 0
	kept := {name |
		some index, name in _old_names(change)
		_stays(change, index, new)
	} - _configured(change)
} else := "not reorder or remove revisions: the provider leaves a hole in the list"

_shortfall_in_brief(new) := $"silently fails to create {text.counted("revision", new)}" if {
	count(new) > 0
} else := "silently fails to reorder or remove revisions"

_configured(change) := {row.name | some row in change.config.template_revisions}

_stays(change, index, new) if value.text(revisions.rows(change.after)[index], "name") in (new | {""})

_dropped_edits(change) := [{"name": stored.name, "path": path, "wanted": wanted, "stored": found} |
	some configured in change.config.template_revisions
	some stored in revisions.rows(change.before)
	stored.name == configured.name
	walk(object.filter(configured, ["cluster_config", "enabled", "questions"]), [path, wanted])
	type_name(wanted) in {"string", "number", "boolean"}
	not value.opaque(wanted)
	found := object.get(stored, path, null)
	not _same(wanted, found)
]

_same(wanted, found) if $"{wanted}" == $"{found}"

_same(_, found) if value.opaque(found)

# The provider fills an empty string with the server's default.
_same("", _)

_same(wanted, found) if {
	wanted in value.blanks
	found in value.blanks
}

# The server rewrites YAML and adds defaults, so only what the configuration says is compared.
_same(wanted, found) if {
	yaml.is_valid(wanted)
	yaml.is_valid(found)
	document := yaml.unmarshal(wanted)
	is_object(document)
	count(_leaves(document) - _leaves(yaml.unmarshal(found))) == 0
}

_leaves(document) := {[path, leaf] |
	walk(document, [path, leaf])
	not type_name(leaf) in {"object", "array"}
	not leaf in value.blanks
}

_describe(edit) := $"{edit.name}: {revisions.label(edit.path)} stays {text.quote(edit.stored)}, not {text.quote(edit.wanted)}" if {
	regex.match(`^[\w .+/:-]{0,80}$`, $"{edit.stored}{edit.wanted}")
} else := $"{edit.name}: {revisions.label(edit.path)} keeps its old value"
