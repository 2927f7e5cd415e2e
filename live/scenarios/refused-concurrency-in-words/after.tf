resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    upgrade_strategy {
      worker_concurrency = "all"
    }
  }
  timeouts {
    create = "1s"
  }
}
