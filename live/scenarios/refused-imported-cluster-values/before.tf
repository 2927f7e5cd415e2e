resource "rancher2_cluster" "edge" {
  name = var.name
}
