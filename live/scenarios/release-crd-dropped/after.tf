resource "rancher2_app_v2" "backups" {
  cluster_id    = var.cluster
  namespace     = var.name
  name          = "backups"
  repo_name     = var.name
  chart_name    = "backups"
  chart_version = "1.1.0"
}
