resource "rancher2_role_template" "ops" {
  name = var.name
}
