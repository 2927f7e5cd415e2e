resource "rancher2_secret_v2" "login" {
  cluster_id = "local"
  namespace  = "fleet-default"
  name       = "${var.name}-login"
  type       = "kubernetes.io/basic-auth"
  data       = { username = "puller", password = "CANARY-password" }
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    registries {
      configs {
        hostname                = "registry.example.test"
        auth_config_secret_name = "${var.name}-login"
      }
    }
  }
}
