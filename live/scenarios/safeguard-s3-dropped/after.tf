resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    etcd {
      snapshot_retention = 10
      # paste here
    }
  }
  timeouts {
    create = "1s"
  }
}
