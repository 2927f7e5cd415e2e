story: A namespace that holds a CSI driver goes to baseline.
findings:
  - rule: admission-tightened
    severity: error
    address: rancher2_namespace.web
    mentions: ["1 workload", "(storage), Pod driver fails: hostPath volumes, privileged"]
outcome:
  set:
    rancher2_namespace.web: {metadata.labels.pod-security.kubernetes.io/enforce: baseline}
  observed:
    - "driver: hostPath volumes, privileged"
