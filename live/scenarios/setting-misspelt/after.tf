resource "rancher2_setting" "this" {
  name  = "ui-banner-colour"
  value = var.name
}
