# The users of admission templates, cluster templates and their revisions.
package cattleguard.lib.usage

import data.cattleguard.lib.changes
import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.value

# Rancher lists each cluster twice, but the admission template is on one side only.
_now("admission template") := index.group(union({_admitted_v1, _admitted_v2, _admitted_in_state}))

# Templates and revisions have ids of their own, so one index serves both.
_now("revision") := index.group(_templated | _templated_in_state)

_admitted_v1 contains [cluster.defaultPodSecurityAdmissionConfigurationTemplateName, user] if {
	some id, cluster in live.items("clusters")
	user := _cluster_user(id, {"id": id, "name": cluster.name})
}

_admitted_v2 contains [cluster.spec.defaultPodSecurityAdmissionConfigurationTemplateName, user] if {
	some id, cluster in live.items("provisioning_clusters")
	user := _cluster_user(id, {"id": value.text(cluster, ["status", "clusterName"]), "name": cluster.metadata.name})
}

_admitted_in_state contains [name, _cluster_user(change.id, clusters.of_change(change))] if {
	some type, lookup in {"rancher2_cluster": "clusters", "rancher2_cluster_v2": "provisioning_clusters"}
	some change in changes.of(type)
	not input.live[lookup].items[change.id]
	name := change.before.default_pod_security_admission_configuration_template_name
}

# The webhook does not look at revisions, so they block nothing.
_later("admission template") := index.group({[name, _user("revision", id, revision.name)] |
	some id, revision in live.items("revisions")
	name := revision.clusterConfig.defaultPodSecurityAdmissionConfigurationTemplateName
})

_templated contains [used, _cluster_user(id, {"id": id, "name": cluster.name})] if {
	some id, cluster in live.items("clusters")
	some field in ["clusterTemplateId", "clusterTemplateRevisionId"]
	used := cluster[field]
}

_templated_in_state contains [used, _cluster_user(change.id, clusters.of_change(change))] if {
	some change in changes.of("rancher2_cluster")
	not input.live.clusters.items[change.id]
	some field in ["cluster_template_id", "cluster_template_revision_id"]
	used := change.before[field]
}
