# Read access for cattleguard. Apply it to Rancher's local cluster; docs/rancher.md has the steps.
apiVersion: management.cattle.io/v3
kind: RoleTemplate
metadata:
  name: cattleguard-cluster
displayName: cattleguard (inside clusters)
description: Lists what runs in a cluster, and what a change would do to it
context: cluster
rules:
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods, serviceaccounts, services]
    verbs: [get, list]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, statefulsets]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list]
  - apiGroups: [catalog.cattle.io]
    resources: [apps, clusterrepos]
    verbs: [get, list]
  - apiGroups: [longhorn.io]
    resources: [replicas]
    verbs: [get, list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [get, list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings, clusterroles, rolebindings, roles]
    verbs: [get, list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get, list]
---
apiVersion: management.cattle.io/v3
kind: GlobalRole
metadata:
  name: cattleguard
displayName: cattleguard
description: Reads what cattleguard's rules need, and changes nothing
inheritedClusterRoles: [cattleguard-cluster]
rules:
  - apiGroups: [management.cattle.io]
    resources:
      - authconfigs
      - clusterroletemplatebindings
      - clusters
      - clustertemplaterevisions
      - clustertemplates
      - features
      - globalrolebindings
      - globalroles
      - nodepools
      - nodes
      - nodetemplates
      - podsecurityadmissionconfigurationtemplates
      - projectroletemplatebindings
      - projects
      - roletemplates
      - settings
      - users
    verbs: [get, list]
  - apiGroups: [provisioning.cattle.io]
    resources: [clusters]
    verbs: [get, list]
  - apiGroups: [rke-machine-config.cattle.io]
    resources: ["*"]
    verbs: [get, list]
  - apiGroups: [fleet.cattle.io]
    resources: [clustergroups, gitrepos]
    verbs: [get, list]
  - apiGroups: [rke.cattle.io]
    resources: [etcdsnapshots]
    verbs: [get, list]
  # Inherited roles leave out the local cluster. Drop the rest if Terraform manages nothing inside it.
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumeclaims, persistentvolumes, pods, serviceaccounts, services]
    verbs: [get, list]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, statefulsets]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list]
  - apiGroups: [catalog.cattle.io]
    resources: [apps, clusterrepos]
    verbs: [get, list]
  - apiGroups: [longhorn.io]
    resources: [replicas]
    verbs: [get, list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [get, list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings, clusterroles, rolebindings, roles]
    verbs: [get, list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get, list]
