resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  labels             = { env = "prod" }
  rke_config {
    # paste here
  }
  timeouts {
    create = "1s"
  }
}
