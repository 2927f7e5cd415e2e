resource "rancher2_catalog_v2" "this" {
  cluster_id = var.cluster
  name       = var.name
  url        = var.charts
}
