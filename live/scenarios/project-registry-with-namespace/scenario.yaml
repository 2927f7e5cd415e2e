story: A project, its namespace and its registry are made together, so Rancher adds the label that copies the registry.
watch:
  the copy: /k8s/clusters/${cluster}/api/v1/namespaces/${name}-web/secrets/${name}
outcome:
  created: [rancher2_registry.pull, the copy]
