resource "rancher2_app_v2" "web" {
  cluster_id    = var.cluster
  namespace     = var.name
  name          = "web"
  repo_name     = var.name
  chart_name    = "web"
  chart_version = "1.1.0"
}
