resource "rancher2_project" "shop" {
  name       = "${var.name}-shop"
  cluster_id = var.cluster
  resource_quota {
    project_limit {
      limits_cpu = "8"
    }
    namespace_default_limit {
      limits_cpu = "2"
    }
  }
}

resource "rancher2_user" "jo" {
  username = var.name
  password = "CANARY-live-password"
}
