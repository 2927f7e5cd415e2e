# METADATA
# title: A template revision that clusters use is deleted or rewritten
# description: |
#   Rancher refuses with 422 to delete or update a revision or template that any cluster uses, whichever stack manages
#   that cluster. The provider does not roll back, so the apply stops half done. It happens when:
#
#   - A revision is dropped from the list. The provider deletes every live revision that the list
#     lacks, even one made in the UI.
#   - A cluster moves off a revision in the apply that drops it. The template is written first.
#   - The list changes at all, and a kept revision was created without an `authorization` block. The
#     provider sees a difference that the plan does not show, and updates that revision.
#   - A kept revision moves up the list, and inherits optional values from the row it displaces.
# custom:
#   fix: |
#     Use two applies: move every cluster to another revision, then drop the old one. Where a revision
#     lacks `authorization`, adding the block does not help, since edits are dropped: start a new
#     template, and give each of its revisions `authorization { mode = "rbac" }`.
#   basis: Each of these is recorded on a real server, with providers 1.23.0 and 7.9.0.
#   supersedes: [revision-rewritten]
#   triggers:
#     - types: [rancher2_cluster_template]
#       actions: [update]
#       changed: [template_revisions]
#       reads: []
#       subject: cluster_templates
#       lookups: [clusters, revisions]
#     - types: [rancher2_cluster_template]
#       actions: [delete, replace]
#       subject: cluster_templates
#       lookups: [clusters]
package cattleguard.rules["revision-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.revisions
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.error("refused", change, {
	"attribute": "template_revisions",
	"item": blocked[0].name,
	"summary": $"refused: cannot {text.first_of({$"{each.verb} revision {each.name}" | some each in blocked})}, still in use",
	"message": $"The apply will fail: Rancher refuses with 422 to {text.join({_refusal(each) | some each in blocked})}.",
	"evidence": text.lines({each.why | some each in blocked} - {""}),
	"fix": _fix(blocked),
	"clusters": union({each.clusters | some each in blocked}),
	"loses": {[each.id, each.users] | some each in blocked},
}) if {
	some change in input.selected
	revisions.is_edited(change)
	blocked := [object.union(touched, {"users": usage.names(users), "clusters": usage.clusters_of(users)}) |
		some touched in _touched(change)
		users := usage.blocking(change, "revision", touched.id)
		count(users) > 0
	]
	count(blocked) > 0
}

findings contains result.error("refused", change, cause.explained(change, {
	"summary": $"refused: cannot delete template {changes.name(change)}, used by {text.plural(count(usage.names(users)), "cluster")}",
	"message": concat(" ", [
		$"The apply will fail: template {changes.name(change)} is used by {text.named("cluster", usage.names(users))},",
		"and Rancher refuses with 422 to delete it.",
	]),
	"clusters": usage.clusters_of(users),
	"loses": usage.names(users),
})) if {
	some change in input.selected
	changes.destroys(change)
	users := usage.blocking(change, "revision", change.id)
	count(users) > 0
}

unverified contains result.unverified(change, "unknown", "template_revisions is not known until apply") if {
	some change in input.selected
	change.action == "update"
	change.after.template_revisions == "(unknown)"
}

# With as many rows as before and none rewritten, the provider touches no revision that the plan knows.
decided contains result.ref(change) if {
	some change in input.selected
	revisions.is_edited(change)
	count(_touched(change)) == 0
	count(revisions.rows(change.before)) == count(revisions.rows(change.after))
}

_touched(change) := {{"id": id, "name": name, "verb": "delete", "why": _origin(change, id, name)} |
	some id, name in revisions.deleted(change)
} | {{"id": row.id, "name": row.name, "verb": "update", "why": why} |
	some row in revisions.rewritten(change)
	why := $"{row.name} is updated because {row.why}"
}

_origin(change, id, name) := $"{name} was made after this plan, outside Terraform" if {
	not id in {row.id | some row in revisions.rows(change.before)}
} else := "The list of revisions was changed outside Terraform" if {
	change.drifted["template_revisions.name"]
} else := ""

_refusal(touched) := $"{touched.verb} revision {touched.name} (used by {text.join(touched.users)})"

_fix(blocked) := concat("", [
	"Leave this list as it is: adding the block to an existing revision has no effect. ",
	"Add the revision in Rancher and then to the end of the list, or start a new template with this in every revision:",
	"\n\nauthorization { mode = \"rbac\" }",
]) if {
	some touched in blocked
	contains(touched.why, revisions.no_authorization)
} else := concat("\n\n", [
	"Adopt the revision by adding it to the end of the list, or move its clusters off it first:",
	concat("\n", [_adoption(each.name) | some each in blocked]),
]) if {
	some touched in blocked
	contains(touched.why, "outside Terraform")
} else := "Keep the earlier revisions in the list until no cluster uses the ones after them." if {
	every touched in blocked {
		touched.verb == "update"
	}
} else := $"Use two applies: first keep the revision and move {text.join(users)} to another, then remove it." if {
	users := union({each.users | some each in blocked})
}

_adoption(name) := text.block("template_revisions", [$"name = {text.hcl(name)}", "# and its cluster_config, as the plan shows it"])
