resource "rancher2_project" "shop" {
  name       = "${var.name}-shop"
  cluster_id = var.cluster
}

resource "rancher2_user" "jo" {
  username = var.name
  password = "CANARY-live-password"
}
