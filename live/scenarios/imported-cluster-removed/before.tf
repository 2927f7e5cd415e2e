resource "rancher2_cluster" "this" {
  name = var.name
}
