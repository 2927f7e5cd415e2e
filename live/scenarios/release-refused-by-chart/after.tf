locals {
  shops = {
    schema   = { replicas = 20 }
    template = { ingress = { enabled = true } }
  }
}

resource "rancher2_app_v2" "shop" {
  for_each      = local.shops
  cluster_id    = var.cluster
  namespace     = var.name
  name          = each.key
  repo_name     = var.name
  chart_name    = "shop"
  chart_version = "1.0.0"
  values        = yamlencode(each.value)
}

resource "rancher2_app_v2" "web" {
  cluster_id    = var.cluster
  namespace     = var.name
  name          = "web"
  repo_name     = var.name
  chart_name    = "web"
  chart_version = "1.2.0"
}
