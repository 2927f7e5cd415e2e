resource "rancher2_project" "this" {
  name       = var.name
  cluster_id = var.cluster
}

resource "rancher2_namespace" "web" {
  name       = "${var.name}-web"
  project_id = rancher2_project.this.id
  labels = {
    "pod-security.kubernetes.io/enforce" = "baseline"
  }
}
