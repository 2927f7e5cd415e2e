# Read access for cattleguard. Apply it to Rancher's local cluster; docs/rancher.md has the steps.
apiVersion: management.cattle.io/v3
kind: RoleTemplate
metadata:
  name: cattleguard-cluster
displayName: cattleguard (inside clusters)
description: Lists what a deleted project, namespace or app would take with it
context: cluster
rules:
  - apiGroups: [""]
    resources: [namespaces, persistentvolumeclaims, persistentvolumes, pods]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, statefulsets]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get, list]
  - apiGroups: [catalog.cattle.io]
    resources: [apps, clusterrepos]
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
    resources: [namespaces, persistentvolumeclaims, persistentvolumes, pods]
    verbs: [get, list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, statefulsets]
    verbs: [get, list]
  - apiGroups: [batch]
    resources: [cronjobs]
    verbs: [get, list]
  - apiGroups: [catalog.cattle.io]
    resources: [apps, clusterrepos]
    verbs: [get, list]
