resource "rancher2_project" "shop" {
  name       = var.name
  cluster_id = var.cluster
}

resource "rancher2_secret" "plain" {
  name       = "${var.name}-plain"
  project_id = rancher2_project.shop.id
  data       = { token = "CANARY not encoded" }
}

resource "rancher2_secret_v2" "login" {
  name       = "${var.name}-login"
  cluster_id = var.cluster
  type       = "kubernetes.io/dockerconfigjson"
  data       = { ".dockerconfigjson" = base64encode(jsonencode({ auths = { "registry.example.test" = { auth = "CANARY" } } })) }
}
