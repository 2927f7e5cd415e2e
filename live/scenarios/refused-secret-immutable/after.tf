resource "rancher2_secret_v2" "db" {
  name       = var.name
  cluster_id = var.cluster
  namespace  = "default"
  immutable  = true
  data       = { password = "CANARY-new" }
}
