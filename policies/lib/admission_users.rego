# Who names a Pod Security admission template, in this state or not.
package cattleguard.lib.admission_users

import data.cattleguard.lib.changes
import data.cattleguard.lib.live

attribute := "default_pod_security_admission_configuration_template_name"

# clusters maps a template's name to its users. Rancher lists each cluster twice, but the template
# is on one side only.
clusters[cluster.defaultPodSecurityAdmissionConfigurationTemplateName] contains {"id": id, "name": cluster.name} if {
	some id, cluster in live.items("clusters")
}

clusters[cluster.spec.defaultPodSecurityAdmissionConfigurationTemplateName] contains user if {
	some id, cluster in live.items("provisioning_clusters")
	user := {"id": id, "name": cluster.metadata.name}
}

clusters[change.before[attribute]] contains {"id": change.id, "name": change.before.name} if {
	some type, lookup in {"rancher2_cluster": "clusters", "rancher2_cluster_v2": "provisioning_clusters"}
	some change in changes.of(type)
	not live.items(lookup)[change.id]
}

revisions[revision.clusterConfig.defaultPodSecurityAdmissionConfigurationTemplateName] contains revision.name if {
	some revision in live.items("revisions")
}
