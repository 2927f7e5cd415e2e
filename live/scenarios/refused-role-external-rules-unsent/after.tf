resource "rancher2_role_template" "ops" {
  name = var.name
  external_rules {
    resources = ["pods"]
  }
}
