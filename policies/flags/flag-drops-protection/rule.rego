# METADATA
# title: A component's flag drops a protection
# description: |
#   The rule compares the flags that the API server, the kubelet, the controller manager, the scheduler, kube-proxy and
#   etcd really get, before and after. Removing a flag counts only if the default is weaker. A selector's list replaces
#   the global one, so a flag that it does not repeat counts as removed. A new cluster is compared with its distribution's defaults.
#
#   | Change | Severity |
#   |-|-|
#   | A kubelet that authorizes everything, a static token file, etcd in clear, an emptied CA, another encryption config | error |
#   | On a new cluster: anonymous requests to the API server, `AlwaysAllow`, or a default admission plugin disabled | error |
#   | Anonymous requests to the kubelet, its read-only port, profiling, or a port that opens to the network | warning |
#   | Old TLS, weak ciphers, longer-lived tokens and certificates, or less of the audit log | warning |
#   | Unsafe sysctls, no default seccomp profile, no limit on processes, or a protective feature gate switched off | warning |
#   | On K3s, an `enable-admission-plugins` list without `NodeRestriction`, since it replaces K3s's own | warning |
#
#   A finding cites its control of the CIS benchmark, where there is one. On a cluster that exists, `admission-weakened`
#   finds anonymous requests to the API server, `AlwaysAllow`, disabled plugins and a removed audit policy.
# custom:
#   fix: Put the flag back as it was. If the change is meant, waive the finding.
#   basis: |
#     Rests on the CIS benchmarks 1.11 and 1.12 for RKE2 and K3s in rancher/security-scan, and on reading the source of
#     RKE2 and K3s. No cluster was run with these flags.
#   limits: |
#     A file that a flag names is on the nodes, where it cannot be read. That goes for the kubelet's config file too.
#     `client-cert-auth`, `auto-tls` and their twins for peers get only a warning, since etcd does not read them from `etcd-arg`.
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
package cattleguard.rules["flag-drops-protection"]

import data.cattleguard.lib.flag_checks
import data.cattleguard.rules["flag-drops-protection"].apiserver
import data.cattleguard.rules["flag-drops-protection"].components
import data.cattleguard.rules["flag-drops-protection"].new_cluster

findings contains finding if {
	some change in input.selected
	some failure in flag_checks.failures(change, _checks(change))
	not _has_other_cause(failure)
	some finding in flag_checks.findings(change, "weakens", failure)
}

_checks(change) := array.concat(apiserver.checks, components.checks) if {
	change.action == "update"
} else := array.flatten([apiserver.checks, components.checks, new_cluster.checks])

# admission-weakened finds an audit log that goes with its policy.
_has_other_cause(failure) if {
	failure.edits["audit-log-path"]
	failure.pair.before.given["audit-policy-file"]
	not failure.pair.after.given["audit-policy-file"]
}

# It also finds a plugin that is disabled outright.
_has_other_cause(failure) if {
	failure.check.loses == "NodeRestriction"
	some disabled in failure.pair.after.given["disable-admission-plugins"]
	contains(disabled, "NodeRestriction")
}
