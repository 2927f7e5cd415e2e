# An optional addition to rancher-role.yaml. It lets cattleguard fetch the charts that RKE2 and K3s bundle, such as the
# network plugin and the ingress controller, to see what a change to a cluster's chart_values does.
#
# HelmChart objects can hold secrets, such as a password among their values. A token with this role can read
# them in every cluster.
#
# Apply it to Rancher's local cluster, and give cattleguard's user the global permission "cattleguard (bundled charts)" too.
apiVersion: management.cattle.io/v3
kind: RoleTemplate
metadata:
  name: cattleguard-bundled-charts-cluster
displayName: cattleguard (bundled charts, inside clusters)
description: Reads the charts that RKE2 and K3s install by themselves
context: cluster
rules:
  - apiGroups: [helm.cattle.io]
    resources: [helmcharts]
    verbs: [get]
---
apiVersion: management.cattle.io/v3
kind: GlobalRole
metadata:
  name: cattleguard-bundled-charts
displayName: cattleguard (bundled charts)
description: Reads the charts that RKE2 and K3s install by themselves, whose values can hold secrets
inheritedClusterRoles: [cattleguard-bundled-charts-cluster]
