# METADATA
# title: A role that is bound changes its context
# description: |
#   Rancher lets a project role become a cluster role, or the reverse, while it is bound. The bindings that exist then
#   have the wrong kind for the role, so Rancher would refuse to create any of them again.
# custom:
#   fix: Keep the context, and make a second role for the other one.
#   basis: That Rancher accepts it is recorded on a real server.
#   triggers:
#     - types: [rancher2_role_template]
#       actions: [update]
#       changed: [context]
#       lookups: [cluster_role_bindings, project_role_bindings]
#       evidence: [users, clusters, projects]
#       later: true
package cattleguard.rules["role-context-changed"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.usage

findings contains result.warning("breaks", change, {
	"attribute": "context",
	"summary": $"role {changes.name(change)} becomes a {change.after.context} role, despite {text.plural(count(holders), "binding")}",
	"message": $"Role {changes.name(change)} becomes a {change.after.context} role while it is bound as a {change.before.context} role.",
	"evidence": text.lines(usage.labels(holders)),
	"size": count(holders),
	"clusters": usage.clusters_of(holders),
	"loses": [change.after.context, usage.ids(holders)],
}) if {
	some change in input.selected
	not change.before.builtin == true
	holders := usage.stranded(change.type, change.id)
	count(holders) > 0
}
