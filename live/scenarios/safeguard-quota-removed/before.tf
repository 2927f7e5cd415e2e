resource "rancher2_project" "this" {
  name       = var.name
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
