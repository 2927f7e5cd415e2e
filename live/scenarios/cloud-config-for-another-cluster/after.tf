resource "rancher2_secret_v2" "cloud" {
  cluster_id  = "local"
  namespace   = "fleet-default"
  name        = "${var.name}-cloud"
  annotations = { v2prov-secret-authorized-for-cluster = "another" }
  data        = { credential = "CANARY-config" }
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    machine_selector_config {
      config = yamlencode({
        cloud-provider-name   = "harvester"
        cloud-provider-config = "secret://fleet-default:${var.name}-cloud"
      })
    }
  }
}
