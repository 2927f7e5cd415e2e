resource "rancher2_cloud_credential" "aws" {
  name = var.name
  amazonec2_credential_config {
    access_key = "CANARY-access-key"
    secret_key = "CANARY-secret-key"
  }
}
