resource "rancher2_project" "shop" {
  name       = var.name
  cluster_id = var.cluster
}
