story: A namespace that holds a volume claim moves to another project.
watch:
  the claim: /k8s/clusters/${cluster}/api/v1/namespaces/${name}-web/persistentvolumeclaims/orders-db
