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

resource "rancher2_project" "open" {
  name       = "${var.name}-open"
  cluster_id = var.cluster
}

resource "rancher2_namespace" "web" {
  name       = "${var.name}-web"
  project_id = rancher2_project.shop.id
}
