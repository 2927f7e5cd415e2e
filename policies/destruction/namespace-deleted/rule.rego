# METADATA
# title: A namespace is deleted with what it holds
# description: |
#   Deleting or renaming a namespace deletes everything in it. It is an error if the namespace holds
#   a workload, a cron job, a volume claim or an app now. An empty one gets a note. Moving a namespace to another
#   project deletes nothing.
# custom:
#   fix: Move what it holds first, or take the namespace out of the state and leave it in place.
#   basis: Recorded on a real server, with a volume claim.
#   limits: Secrets, config maps and custom resources are not listed, and do not count.
#   triggers:
#     - types: [rancher2_namespace]
#       actions: [delete, replace]
#       subject: namespaces
#       lookups: [claims, deployments, statefulsets, daemonsets, pods, apps]
#       evidence: [clusters, volumes]
#     - {types: [rancher2_namespace], actions: [delete, replace], lookups: [cronjobs], later: true}
package cattleguard.rules["namespace-deleted"]

import data.cattleguard.lib.cascade
import data.cattleguard.lib.cause
import data.cattleguard.lib.contents
import data.cattleguard.lib.live
import data.cattleguard.lib.result

findings contains result.error("destroys", change, cause.of_loss(change, {
	"summary": $"destroys namespace {change.id}, with {contents.in_brief(change.cluster, change.id)}",
	"message": $"Destroys {_title(change)} and everything in it.",
	"evidence": array.concat(sort(held), contents.fates(change.cluster, contents.claims_in(change.cluster, change.id))),
	"size": 10 * contents.total(change.cluster, change.id),
	"loses": contents.lasting(change.cluster, change.id),
	"formerly": contents.lasting_by_noun(change.cluster, change.id),
})) if {
	some change in input.selected
	not cascade.with_cluster(change)
	held := contents.describe(change.cluster, change.id)
	count(held) > 0
}

findings contains result.note(change, {
	"summary": $"namespace {change.id} goes, but holds no workload, volume claim or app",
	"message": $"Deletes {_title(change)}, which holds no workload, volume claim or app.",
	"cause": "empty",
}) if {
	some change in input.selected
	not cascade.with_cluster(change)
	live.inside("namespaces", change.cluster)[change.id]
	contents.known(change.cluster)
	count(contents.of(change.cluster, change.id)) == 0
}

decided contains result.ref(change) if {
	some change in input.selected
	cascade.with_cluster(change)
}

_title(change) := $"namespace {change.id} in cluster {live.cluster_name(change.cluster)}"
