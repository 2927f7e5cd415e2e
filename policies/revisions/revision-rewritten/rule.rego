# METADATA
# title: The provider rewrites a revision that should stay as it is
# description: |
#   Any change to `template_revisions` makes the provider update each kept revision that it believes
#   differs: one created without an `authorization` block, or one that moves up the list and inherits
#   values from the row it displaces.
#
#   If a cluster uses that revision, `revision-in-use` reports it. Even if none does, Rancher answers 500 for a revision
#   without questions, so the plan alone shows that the apply fails. If the revision has `questions`, the update goes
#   through. The values that the revision inherits are then a warning.
# custom:
#   fix: |
#     Add revisions at the end of the list and remove them from the end. Where a revision lacks
#     `authorization`, remove it from the list too, or start a new template.
#   basis: The 500 was seen on a real server. That a revision with questions is accepted rests on reading source.
#   triggers:
#     - types: [rancher2_cluster_template]
#       actions: [update]
#       changed: [template_revisions]
#       reads: []
package cattleguard.rules["revision-rewritten"]

import data.cattleguard.lib.result
import data.cattleguard.lib.revisions
import data.cattleguard.lib.text

findings contains result.finding(_severity(rows), {"error": "refused", "warning": "overwrites"}[_severity(rows)], change, {
	"attribute": "template_revisions",
	"item": min(names),
	"summary": _summary(_severity(rows), text.counted("revision", names)),
	"message": _message(_severity(rows), text.named("revision", names)),
	"evidence": text.lines({$"{row.name} is updated because {row.why}" | some row in rows}),
	"loses": {row.id | some row in rows},
}) if {
	some change in input.selected
	revisions.is_edited(change)
	rows := {row |
		some row in revisions.rewritten(change)
		_matters(row)
	}
	count(rows) > 0
	names := {row.name | some row in rows}
}

_matters(row) if row.fails_unused

_matters(row) if row.altered

_severity(rows) := "error" if {
	some row in rows
	row.fails_unused
} else := "warning"

_summary("error", title) := $"refused: the provider rewrites {title} unasked"

_summary("warning", title) := $"the provider alters {title} unasked"

_message("error", title) := concat(" ", [
	$"The apply will fail: the provider updates {title}, which the configuration does not change,",
	"and Rancher refuses (422 if a cluster uses it, else 500).",
])

_message("warning", title) := $"Alters {title}, which the configuration does not change."
