# Says where the settings alone show that a change refuses no pod, and where they leave it open.
package cattleguard.rules["admission-tightened"].certainty

import data.cattleguard.lib.changes
import data.cattleguard.lib.cluster_admission
import data.cattleguard.lib.clusters
import data.cattleguard.lib.live
import data.cattleguard.lib.pod_security
import data.cattleguard.lib.posture
import data.cattleguard.lib.rke1_update
import data.cattleguard.lib.text
import data.cattleguard.rules["admission-tightened"].causes
import data.cattleguard.rules["admission-tightened"].refused
import data.cattleguard.rules["admission-tightened"].steps

# cannot_tighten is true if the answer needs no pod.
cannot_tighten(change) if {
	_are_templates_read
	count(causes.template_steps(change)) == 0
}

cannot_tighten(change) if {
	change.type in clusters.types
	_are_templates_read
	count(causes.cluster_steps(clusters.management_id(change))) == 0
}

cannot_tighten(change) if {
	change.type == "rancher2_namespace"
	live.whole("clusters")
	live.whole("provisioning_clusters")
	_are_templates_read
	count(causes.label_steps(change)) == 0
}

cannot_tighten(change) if {
	change.type == "rancher2_namespace"
	_loosens_in_any_cluster(pod_security.planned_labels(change.before), pod_security.planned_labels(change.after))
}

# Without a server, a template is read from the plan, or else reported as unreadable.
_are_templates_read if live.status("admission_templates") in {"ok", "offline"}

_loosens_in_any_cluster(_, after) if after[pod_security.level_label] == "privileged"

_loosens_in_any_cluster(before, after) if {
	label := pod_security.level_label
	object.remove(before, [label]) == object.remove(after, [label])
	posture.levels[before[label]] >= posture.levels[object.get(after, label, "restricted")]
}

# doubts has a change and a reason for what the triggers cannot know to be unchecked.
doubts contains [cause.change, $"{later.psa.source} cannot be read, so the pods that it will refuse are not known"] if {
	some cause in causes.found
	some id in cause.clusters
	_brings_in_defaults(cause, id)
	later := cluster_admission.later(id)
	not steps.is_readable(later)
	not contains(later.psa.source, "(unknown)")
}

doubts contains [change, "the namespace goes back to the level of an imported or hosted cluster, which Rancher does not know"] if {
	some change in input.selected
	_goes_back_to_defaults(change)
	live.items("clusters")[change.cluster]
	not cluster_admission.tells_its_defaults(change.cluster)
}

doubts contains [change, "the cluster's new Pod Security settings cannot be read"] if {
	some change in input.selected
	change.type == "rancher2_cluster"
	not rke1_update.postures(change)
}

doubts contains [cause.change, $"the check could not read all of {text.named("cluster", names)}, where the template is new"] if {
	some cause in causes.found
	cause.change.type == posture.template_type
	names := {clusters.with_id(id).name |
		some id in (cause.clusters - refused.checked(cause))
		cluster_admission.now(id).psa.source != cause.setting
	}
	count(names) > 0
}

doubts contains [cause.change, reason] if {
	some cause in causes.found
	names := refused.perhaps_by(cause)
	count(names) > 0
	reason := $"a user loses an exemption, and may be the one who creates the pods of {text.join(names)}; they would then be refused"
}

_brings_in_defaults(cause, id) if {
	cause.namespace == ""
	cluster_admission.now(id).psa != cluster_admission.later(id).psa
}

_brings_in_defaults(cause, _) if _goes_back_to_defaults(cause.change)

_goes_back_to_defaults(change) if {
	change.type == "rancher2_namespace"
	pod_security.planned_labels(change.before)[pod_security.level_label] != "restricted"
	not changes.hidden(change, $"labels.{pod_security.level_label}")
	not pod_security.planned_labels(change.after)[pod_security.level_label]
}
