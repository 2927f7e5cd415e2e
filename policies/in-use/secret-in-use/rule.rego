# METADATA
# title: A cluster loses a secret or config map that it names
# description: |
#   An RKE2 or K3s cluster takes its registries' logins, its nodes' files and its cloud config from secrets
#   and config maps in the cluster `local`. Rancher lets you delete or rename one, or take the cluster out of the
#   annotation that allows it. Rancher then cannot write the nodes' configuration, so the cluster takes no new node,
#   setting or version. Its workloads keep running.
#
#   The rule is quiet if the run makes another object of that name, or points the cluster elsewhere.
# custom:
#   fix: Point the cluster at another object, or keep this one.
#   basis: Rancher takes the deletion. What happens to the cluster rests on reading Rancher's source.
#   limits: With a snapshot of an earlier release, only the clusters in the run's own states are seen.
#   supersedes: [resource-destroyed]
#   triggers:
#     - types: [rancher2_secret*, rancher2_config_map_v2, rancher2_certificate]
#       actions: [delete, replace]
#       lookups: [provisioning_clusters]
#       later: true
#     - types: [rancher2_secret_v2, rancher2_config_map_v2]
#       actions: [update]
#       changed:
#         - annotations.rke.cattle.io/object-authorized-for-clusters
#         - annotations.v2prov-secret-authorized-for-cluster
#       reads: []
#       lookups: [provisioning_clusters]
#       later: true
package cattleguard.rules["secret-in-use"]

import data.cattleguard.lib.cause
import data.cattleguard.lib.changes
import data.cattleguard.lib.live
import data.cattleguard.lib.readers
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains result.error("breaks", change, cause.explained(change, object.union(_hits(uses), details))) if {
	some change in _in_local_cluster
	changes.destroys(change)
	uses := {use |
		some use in readers.after_run(change)
		not readers.managed(use)
	}
	count(uses) > 0
	details := {
		"summary": $"stalls: deletes {_name(uses)}, which is still named",
		"message": $"Deletes {_name(uses)}, which {_clusters(uses)} will still name for {_purposes(uses)}. {_consequence}",
		"fix": "Point each cluster at another one in the same run, or keep this one.",
	}
}

findings contains result.error("breaks", change, object.union(_hits(uses), details)) if {
	some change in _in_local_cluster
	some purpose, annotation in readers.permits
	uses := {use |
		some use in readers.after_run(change)
		use.purpose == purpose
		_stops_allowing(change, use)
	}
	count(uses) > 0
	details := {
		"attribute": $"annotations.{annotation}",
		"summary": $"stalls: {_name(uses)} no longer allows a cluster that names it",
		"message": $"Takes {_clusters(uses)} out of those that may read {_name(uses)}, which is still named for a {purpose}. {_consequence}",
		"fix": $"Keep {text.join(_names(uses))} in the annotation {annotation}, with commas and no spaces between names.",
	}
}

unverified contains result.advisory(change, "not-in-snapshot", reason) if {
	live.whole("provisioning_clusters")
	some change in _in_local_cluster
	not readers.are_all_known(change)
	reason := "the snapshot is from an earlier release, which did not keep the secrets that clusters name; take a new one"
}

decided contains result.ref(change) if {
	some change in input.selected
	change.cluster != "local"
}

_in_local_cluster := [change |
	some change in input.selected
	change.cluster == "local"
]

_consequence := "Rancher then cannot configure any node there, new or running."

_stops_allowing(change, use) if {
	readers.is_named_now(use)
	not readers.refuses(change.before, use, use.ref.name)
	readers.refuses(readers.managed(use), use, use.ref.name)
	change.after.name == use.name
}

_hits(uses) := {
	"clusters": {use.ref | some use in uses},
	"size": result.whole_cluster * count(_names(uses)),
	"loses": _names(uses),
}

_name(uses) := min({$"{use.kind} {use.name}" | some use in uses})

_names(uses) := {use.ref.name | some use in uses}

_clusters(uses) := text.named("cluster", _names(uses))

_purposes(uses) := text.join({$"a {use.purpose}" | some use in uses})
