resource "rancher2_project" "this" {
  name       = var.name
  cluster_id = var.cluster
}

resource "rancher2_user" "this" {
  name     = var.name
  username = var.name
  password = "CANARY-long-password"
}
