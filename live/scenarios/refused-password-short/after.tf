resource "rancher2_user" "jo" {
  username = var.name
  password = "CANARY-1"
}
