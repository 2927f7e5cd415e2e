story: A project that has a namespace gets a registry, without the label that copies it.
watch:
  the copy: /k8s/clusters/${cluster}/api/v1/namespaces/${name}-web/secrets/${name}
findings:
  - rule: project-secret-not-copied
    severity: warning
    address: rancher2_registry.pull
    mentions: ["management.cattle.io/project-scoped-secret"]
outcome:
  created: [rancher2_registry.pull]
fix:
  rule: project-secret-not-copied
  outcome:
    created: [rancher2_registry.pull, the copy]
