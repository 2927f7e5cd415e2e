# The admission posture of an RKE1 cluster before and after an update, webhook included.
package cattleguard.lib.rke1_update

import data.cattleguard.lib.changes
import data.cattleguard.lib.posture
import data.cattleguard.lib.rke1
import data.cattleguard.lib.value

# postures is undefined where the apply's result cannot be worked out.
postures(change) := _moved(change) if {
	value.text(change.after, "cluster_template_revision_id") != ""
} else := {"before": rke1.as_stored(now), "after": rke1.as_written(sent, template), "template": now.template} if {
	value.text(change.after, "cluster_template_revision_id") == ""
	not changes.hidden(change, "rke_config.services.kube_api.admission_configuration.plugins.name")
	not changes.hidden(change, "rke_config.services.kube_api.extra_args.admission-control-config-file")
	now := _now(change)
	sent := _sent(change, now)
	template := posture.template_after(now.template, sent.template)
}

_now(change) := rke1.live_spec(input.live.clusters.items[change.id])

_now(change) := rke1.planned_spec(change.before) if not input.live.clusters.items[change.id]

# A change to rke_config replaces it; any other update is merged into what is live.
_base(change, now) := rke1.planned_spec(change.after) if {
	change.changed.rke_config
} else := now

_sent(change, now) := object.union(object.remove(base, ["plugins"]), {
	"template": template,
	"plugins": _kept_plugins(base, now, template),
	"psp": _kept(change, "default_pod_security_policy_template_id", now.psp),
}) if {
	base := _base(change, now)
	template := _kept(change, rke1.template_attribute, now.template)
}

# Leaving these attributes out keeps the live value.
_kept(change, attribute, now) := value.text(change.after, attribute) if {
	change.changed[attribute]
} else := value.first([value.text(change.after, attribute), now])

# When the template is cleared, the webhook drops its plugin unless the same write edits it.
_kept_plugins(sent, now, "") := object.remove(sent.plugins, ["PodSecurity"]) if {
	now.template != ""
	sent.plugins.PodSecurity == now.plugins.PodSecurity
} else := sent.plugins

_kept_plugins(sent, _, template) := sent.plugins if template != ""

# A templated cluster is rebuilt from its revision, whatever its own rke_config says.
_moved(change) := {"before": _of_revision(old), "after": _of_revision(new), "template": "", "revision": new} if {
	old := current_revision(change)
	new := change.after.cluster_template_revision_id
	old != new
}

current_revision(change) := input.live.clusters.items[change.id].clusterTemplateRevisionId

current_revision(change) := value.text(change.before, "cluster_template_revision_id") if {
	not input.live.clusters.items[change.id].clusterTemplateRevisionId
}

_of_revision(id) := rke1.as_written(rke1.revision(id), posture.template(rke1.revision(id).template))
