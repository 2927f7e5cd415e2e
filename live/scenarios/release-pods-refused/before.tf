resource "rancher2_app_v2" "shop" {
  cluster_id    = var.cluster
  namespace     = var.name
  name          = "shop"
  repo_name     = var.name
  chart_name    = "shop"
  chart_version = "1.0.0"
  values        = yamlencode({ privileged = false })
}
