resource "rancher2_catalog_v2" "charts" {
  name       = var.name
  cluster_id = var.cluster
  url        = var.charts
}
