# Finds the workloads that are admitted today, and refused once the run is applied.
#
# A hit has the `names` of workloads that share a `cluster`, `namespace`, `kind` and `role`, are `idle` or not, and fail the same `checks`.
package cattleguard.rules["admission-tightened"].refused

import data.cattleguard.lib.changes
import data.cattleguard.lib.cluster_admission
import data.cattleguard.lib.live
import data.cattleguard.lib.pod_security
import data.cattleguard.rules["admission-tightened"].steps
import data.cattleguard.rules["admission-tightened"].vital

# by gives the hits that a cause answers for.
by(cause) := [hit |
	some id in cause.clusters
	some hit in _hits(id, cause.namespace)
]

size(hits) := sum([count(hit.names) | some hit in hits])

# losses names only the vital workloads, since a waiver must outlast the others' coming and going.
losses(hits) := {[hit.cluster, hit.namespace, _if_vital(hit)] | some hit in hits}

_if_vital(hit) := {[hit.kind, name] |
	hit.role != ""
	some name in hit.names
}

# checked are the clusters of a cause of which all was read.
checked(cause) := {id |
	some id in cause.clusters
	live.whole($"pod_security/{id}")
	_has_labels(id, cause.namespace)
	_has_settings(id)
}

_has_labels(_, namespace) if namespace != ""

_has_labels(id, "") if live.status($"pod_security_labels/{id}") == "ok"

# Without their list, the built-in templates stand for their levels alone, and their exemptions would be missed.
_has_settings(id) if {
	live.status("admission_templates") in {"ok", "partial"}
	not cluster_admission.later(id).psa.assumed
	not contains(json.marshal(cluster_admission.later(id).psa), "(unknown)")
}

# is_all_clear also looks at the namespaces whose labels change, which have findings of their own.
is_all_clear(cause) if {
	count(perhaps_by(cause)) == 0
	count(by(cause)) == 0
	count([hit |
		cause.namespace == ""
		some [id, namespace] in _relabelled
		id in cause.clusters
		some hit in _hits(id, namespace)
	]) == 0
}

# perhaps_by names the workloads that run although they fail today's level, where a user who may create their pods loses an exemption.
perhaps_by(cause) := {$"{judged.namespace}/{name}" |
	users := {name | some ["usernames", name] in cause.steps} - {user | some user in _controllers}
	count(users) > 0
	some id in cause.clusters
	some judged in _failing(id, cause.namespace)
	not judged.passes_today
	_creator(judged.kind) == ""
	some name in object.keys(judged.images)
}

_hits(id, scope) := [object.union(shared, {"cluster": id, "role": role, "names": names}) |
	some judged in _failing(id, scope)
	_is_newly_refused(id, judged)
	shared := object.filter(judged, ["namespace", "kind", "idle", "checks"])
	some role, names in vital.by_role(judged)
]

# _failing has the workloads that fail what their namespace will enforce, whoever creates their pods. Their `images` are by name.
_failing(id, scope) := [{
	"namespace": namespace,
	"kind": verdict.kind,
	"idle": verdict.idle,
	"host_paths": verdict.hostPaths,
	"images": images,
	"checks": checks,
	"passes_today": count(_checks(verdict, now, policies[namespace].now)) == 0,
} |
	now := cluster_admission.now(id)
	later := cluster_admission.later(id)
	policies := {namespace: _policies(id, namespace) | some namespace in _namespaces(id, scope)}
	some verdict in live.inside("pod_security", id)
	some namespace, images in verdict.workloads
	checks := _checks(verdict, later, policies[namespace].later)
	count(checks) > 0
] if {
	_has_settings(id)
	_has_labels(id, scope)
} else := []

# A namespace whose labels change belongs to that change, and all the others to the cluster's.
_namespaces(_, scope) := {scope} if scope != ""

_namespaces(id, "") := {namespace |
	steps.is_readable(cluster_admission.later(id))
	some verdict in live.inside("pod_security", id)
	some namespace in object.keys(verdict.workloads)
	not [id, namespace] in _relabelled
	not [id, namespace] in _deleted
}

_relabelled := {[change.cluster, change.after.name] |
	some change in input.selected
	change.type == "rancher2_namespace"
}

_deleted := {[change.cluster, change.id] | some change in changes.destroyed("rancher2_namespace")}

_policies(id, namespace) := {"now": pod_security.enforced_now(id, namespace), "later": pod_security.enforced(id, namespace)}

_checks(verdict, settings, policy) := set() if {
	verdict.runtimeClass in pod_security.exempt(settings, "runtimeClasses")
} else := pod_security.failed_checks(verdict.violations, policy)

_is_newly_refused(id, judged) if {
	judged.passes_today
	not _has_exempt_creator(cluster_admission.later(id), judged.kind)
}

_is_newly_refused(id, judged) if {
	_has_exempt_creator(cluster_admission.now(id), judged.kind)
	not _has_exempt_creator(cluster_admission.later(id), judged.kind)
}

_has_exempt_creator(settings, kind) if _creator(kind) in pod_security.exempt(settings, "usernames")

# The user who counts is the controller that creates the pod, and not whoever made the workload.
_creator(kind) := object.get(_controllers, kind, "")

_controllers := {kind: $"system:serviceaccount:kube-system:{account}-controller" |
	some kind, account in {
		"CronJob": "job", "DaemonSet": "daemon-set", "Deployment": "replicaset", "Job": "job", "ReplicaSet": "replicaset",
		"ReplicationController": "replication", "Rollout": "replicaset", "StatefulSet": "statefulset",
	}
}

# may_have_exempt_creator is true if a user stays exempt who could be the one to create some of a hit's pods.
may_have_exempt_creator(hit) if {
	count(pod_security.exempt(cluster_admission.later(hit.cluster), "usernames")) > 0
	_creator(hit.kind) == ""
}
