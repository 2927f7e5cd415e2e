locals {
  shops = {
    ingress = { ingress = { enabled = false, host = "shop.example.test" } }
    policy  = { networkPolicy = { enabled = false } }
    webhook = { webhook = { enabled = false } }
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
