resource "terraform_data" "cluster" {
  input = var.cluster
}

resource "rancher2_secret_v2" "db" {
  cluster_id = terraform_data.cluster.output
  namespace  = "default"
  name       = var.name
  data       = { password = "CANARY-password" }
  # paste here
}
