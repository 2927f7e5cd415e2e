story: A new imported cluster names a template that does not exist, which Rancher does not check.
outcome:
  created: [rancher2_cluster.this]
