terraform state rm rancher2_cluster_v2.this
