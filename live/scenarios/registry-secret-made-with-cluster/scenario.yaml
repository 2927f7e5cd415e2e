story: A cluster is made together with the secret of its registry.
outcome:
  created: [rancher2_cluster_v2.this, rancher2_secret_v2.login]
