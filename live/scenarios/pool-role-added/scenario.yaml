story: The control plane pool also takes the worker role, which rebuilds nothing.
outcome:
  set:
    rancher2_cluster_v2.this: {spec.rkeConfig.machinePools.control.workerRole: "true"}
