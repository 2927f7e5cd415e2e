resource "rancher2_project" "this" {
  name       = var.name
  cluster_id = var.cluster
}

resource "rancher2_user" "this" {
  name     = var.name
  username = var.name
  password = "CANARY-long-password"
}

resource "rancher2_project_role_template_binding" "this" {
  name             = var.name
  project_id       = rancher2_project.this.id
  role_template_id = "project-member"
  user_id          = rancher2_user.this.id
}
