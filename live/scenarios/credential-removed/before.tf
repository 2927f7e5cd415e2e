resource "rancher2_cloud_credential" "aws" {
  name = var.name
  amazonec2_credential_config {
    access_key = "CANARY-access-key"
    secret_key = "CANARY-secret-key"
  }
}

resource "rancher2_cluster_v2" "this" {
  name                         = var.name
  kubernetes_version           = "v1.32.2+rke2r1"
  cloud_credential_secret_name = rancher2_cloud_credential.aws.id
  rke_config {}
  timeouts {
    create = "1s"
  }
}
