resource "rancher2_user" "this" {
  name     = var.name
  username = var.name
  password = "CANARY-long-password"
}
