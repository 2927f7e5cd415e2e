resource "rancher2_cloud_credential" "backups" {
  name = var.name
  s3_credential_config {
    access_key = "CANARY-access"
    secret_key = "CANARY-secret"
  }
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    etcd {
      s3_config {
        bucket                = "backups"
        endpoint              = "127.0.0.1:1"
        cloud_credential_name = rancher2_cloud_credential.backups.id
      }
    }
  }
  timeouts {
    create = "1s"
  }
}
