# METADATA
# title: A component's flag disrupts the cluster
# description: |
#   The component accepts the flag, and the cluster suffers for it. The rule compares the flags that each group of
#   machines really gets, so a flag that a selector's list does not repeat counts as removed.
#
#   | Change | Severity |
#   |-|-|
#   | A stable API, or every controller that is not named, is switched off | error |
#   | The API server gets another port, etcd prefix or service range | error |
#   | etcd is forced into a new cluster, moves its data, or stops waiting for the disk | error |
#   | A controller, leader election, garbage collection or compaction is switched off | warning |
#   | Running nodes get another DNS server, domain, pod range, directory, proxy mode or CPU manager policy | warning |
#   | A limit that leaves too little: pods, processes, requests, eviction thresholds, reservations, or etcd's quota | warning |
#
#   A value that is neither ordinary tuning nor certain harm gets no finding, and is listed as not judged.
# custom:
#   fix: Put the flag back as it was. If the cluster is prepared for the change, waive the finding.
#   basis: Rests on how Kubernetes and etcd document these flags, and on reading the source of RKE2 and K3s. No cluster was run with them.
#   limits: The rule does not know a machine's size, how many pods a node runs, or how large etcd's database is.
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
package cattleguard.rules["flag-disrupts"]

import data.cattleguard.lib.flag_checks
import data.cattleguard.rules["flag-disrupts"].nodes
import data.cattleguard.rules["flag-disrupts"].servers

findings contains finding if {
	some change in input.selected
	some failure in flag_checks.failures(change, array.concat(nodes.checks, servers.checks))
	some finding in flag_checks.findings(change, "breaks", failure)
}
