resource "rancher2_project" "this" {
  name       = var.name
  cluster_id = var.cluster
}

resource "rancher2_namespace" "web" {
  name       = "${var.name}-web"
  project_id = rancher2_project.this.id
}

resource "rancher2_registry" "pull" {
  name       = var.name
  project_id = rancher2_project.this.id
  registries {
    address  = "registry.example.test"
    username = "puller"
    password = "CANARY-password"
  }
}
