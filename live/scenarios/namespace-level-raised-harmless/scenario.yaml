story: A namespace goes to the baseline of 1.33. One of its pods has finished, and the other fails only the baseline of 1.34.
findings:
  - rule: admission-tightened
    severity: note
    address: rancher2_namespace.web
    mentions: ["is still admitted"]
outcome:
  set:
    rancher2_namespace.web: {metadata.labels.pod-security.kubernetes.io/enforce: baseline}
  observed:
    - "v1.32: finished: host namespaces"
    - "v1.34: finished: host namespaces"
    - "v1.34: probing: probe or lifecycle host"
