resource "rancher2_app_v2" "this" {}
