locals {
  shops = {
    api   = { monitor = { enabled = false } }
    range = { service = { port = 8080 } }
    taken = { persistence = { enabled = false } }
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
