resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    data_directories {
      k8s_distro = "/data/rke2"
    }
  }
  timeouts {
    create = "1s"
  }
}
