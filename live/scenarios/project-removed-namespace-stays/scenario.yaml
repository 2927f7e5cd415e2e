story: A project is removed; a namespace that was put in it with kubectl stays.
watch:
  the namespace: /k8s/clusters/${cluster}/api/v1/namespaces/${name}
findings:
  - rule: project-deleted
    severity: warning
    address: rancher2_project.this
    mentions: ["${name}"]
outcome:
  gone: [rancher2_project.this]
  erased:
    the namespace: [metadata.annotations.field.cattle.io/projectId]
