resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
  }
  timeouts {
    create = "1s"
  }
}
