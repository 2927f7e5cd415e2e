resource "rancher2_role_template" "this" {
  name    = var.name
  context = "project"
  rules {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "rancher2_user" "this" {
  name     = var.name
  username = var.name
  password = "CANARY-long-password"
}

resource "rancher2_cluster_role_template_binding" "this" {
  name             = var.name
  cluster_id       = var.cluster
  role_template_id = rancher2_role_template.this.id
  user_id          = rancher2_user.this.id
}
