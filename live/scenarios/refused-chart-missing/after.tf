# The provider asks for the chart again until this is over.
provider "rancher2" {
  timeout = "10s"
}

resource "rancher2_catalog_v2" "charts" {
  name       = var.name
  cluster_id = var.cluster
  url        = var.charts
}

resource "rancher2_app_v2" "mesh" {
  name          = var.name
  cluster_id    = var.cluster
  namespace     = "default"
  repo_name     = rancher2_catalog_v2.charts.name
  chart_name    = "no-such-chart"
  chart_version = "1.0.0"
}
