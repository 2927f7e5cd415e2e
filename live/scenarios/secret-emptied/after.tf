resource "rancher2_secret_v2" "db" {
  cluster_id = var.cluster
  namespace  = "default"
  name       = var.name
  data       = { password = "" }
}
