# METADATA
# title: A component's flag locks out people, workloads or nodes
# description: |
#   The component starts, and then turns away those who got in before. The rule compares the flags that each group of
#   machines really gets, so a flag that a selector's list does not repeat counts as removed.
#
#   | Change | Severity |
#   |-|-|
#   | `authorization-mode` loses `Node` or `RBAC` | error |
#   | A service account issuer goes, which happens too when a cluster first names its own | error |
#   | `AlwaysDeny` is enabled as a plugin, or privileged pods are refused | error |
#   | The OIDC issuer, client, claims or prefixes change or go | warning |
#   | An authentication or authorization file goes, or an audience | warning |
#   | The cluster's own CAs, certificates or signing keys are replaced | warning |
# custom:
#   fix: Keep the old way in until everybody has the new one.
#   basis: Rests on how Kubernetes documents these flags, and on reading the source of RKE2 and K3s. No cluster was run with them.
#   limits: Files on the nodes cannot be read, so a new file that holds the old keys too still gets a warning.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.machine_global_config.kube-apiserver-arg
#         - rke_config.machine_global_config.kube-controller-manager-arg
#         - rke_config.machine_global_config.kube-cloud-controller-manager-arg
#         - rke_config.machine_global_config.kube-scheduler-arg
#         - rke_config.machine_global_config.kubelet-arg
#         - rke_config.machine_global_config.kube-proxy-arg
#         - rke_config.machine_global_config.etcd-arg
#         - rke_config.machine_selector_config
#       reads: []
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], reads: []}
package cattleguard.rules["flag-locks-out"]

import data.cattleguard.lib.flag_checks
import data.cattleguard.lib.flag_edits
import data.cattleguard.rules["flag-locks-out"].table

findings contains finding if {
	some change in input.selected
	some failure in flag_checks.failures(change, table.checks)
	not _has_other_cause(failure)
	some finding in flag_checks.findings(change, "breaks", failure)
}

# AlwaysAllow has a finding of its own, and shuts nobody out.
_has_other_cause(failure) if {
	failure.edits["authorization-mode"]
	"AlwaysAllow" in flag_edits.items(failure.pair.after.given["authorization-mode"])
}

# Where OIDC goes altogether, one finding speaks for all its flags.
_has_other_cause(failure) if {
	failure.pair.before.given["oidc-issuer-url"]
	not failure.pair.after.given["oidc-issuer-url"]
	not failure.edits["oidc-issuer-url"]
	some name, _ in failure.edits
	startswith(name, "oidc-")
}
