resource "rancher2_user" "this" {
  name     = var.name
  username = var.name
  password = "CANARY-long-password"
  enabled  = false
}

resource "rancher2_cluster_role_template_binding" "this" {
  name             = var.name
  cluster_id       = var.cluster
  role_template_id = "cluster-owner"
  user_id          = rancher2_user.this.id
}
