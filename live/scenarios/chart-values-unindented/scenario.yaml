story: Two of Cilium's keys lose their indentation, and Rancher takes them for the names of charts.
findings:
  - rule: chart-values-break
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["kubeProxyReplacement", "kube-proxy"]
    unseen: There is no node to run Cilium.
  - rule: chart-values-weaken
    severity: error
    address: rancher2_cluster_v2.this
    mentions: ["encryption.enabled"]
    unseen: There is no node to run Cilium.
  - rule: chart-values-ignored
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["encryption and kubeProxyReplacement", "rke2-cilium"]
    unseen: Only a node would be given the values.
outcome:
  erased:
    rancher2_cluster_v2.this:
      - spec.rkeConfig.chartValues.rke2-cilium.encryption
      - spec.rkeConfig.chartValues.rke2-cilium.kubeProxyReplacement
  observed: [encryption, kubeProxyReplacement, rke2-cilium]
