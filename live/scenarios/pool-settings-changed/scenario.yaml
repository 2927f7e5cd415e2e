story: A pool gets a taint, a machine label and a drain timeout, none of which rebuilds it.
outcome:
  set:
    rancher2_cluster_v2.this: {spec.rkeConfig.machinePools.work.taints.0.key: batch}
