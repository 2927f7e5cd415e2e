resource "rancher2_user" "this" {
  name     = var.name
  username = var.name
  password = "CANARY-long-password"
}

resource "rancher2_global_role_binding" "admin" {
  name           = var.name
  global_role_id = "admin"
  user_id        = rancher2_user.this.id
}
