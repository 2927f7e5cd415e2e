story: Nothing is edited; the plan removes the flag that Rancher added for the cluster's template.
findings:
  - rule: admission-weakened
    severity: note
    address: rancher2_cluster_v2.this
