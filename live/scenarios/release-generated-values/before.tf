resource "rancher2_app_v2" "vault" {
  cluster_id    = var.cluster
  namespace     = var.name
  name          = "vault"
  repo_name     = var.name
  chart_name    = "vault"
  chart_version = "1.0.0"
  values        = yamlencode({ replicas = 1 })
}
