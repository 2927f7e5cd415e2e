story: A namespace is labelled with an e-mail address.
findings:
  - rule: value-refused
    severity: error
    address: rancher2_namespace.web
    mentions: ["jo@example.test"]
outcome:
  refused: metadata.labels
