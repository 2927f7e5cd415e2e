story: A label is added to a cluster whose pool was given autoscaling bounds in Rancher.
findings:
  - rule: set-in-rancher-erased
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["autoscaling"]
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.rkeConfig.machinePools.work.autoscalingMaxSize
      - spec.rkeConfig.machinePools.work.autoscalingMinSize
      - spec.rkeConfig.provisionGeneration
