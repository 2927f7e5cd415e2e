resource "rancher2_project" "shop" {
  name       = "${var.name}-shop"
  cluster_id = var.cluster
  resource_quota {
    project_limit {
      limits_cpu = "8"
    }
    namespace_default_limit {
      limits_cpu = "2"
    }
  }
}

resource "rancher2_user" "jo" {
  username = var.name
  password = "CANARY-live-password"
}

resource "rancher2_catalog_v2" "ca" {
  name       = "${var.name}-ca"
  cluster_id = var.cluster
  url        = var.charts
  ca_bundle  = "not a certificate"
}

resource "rancher2_catalog_v2" "login" {
  name        = "${var.name}-login"
  cluster_id  = var.cluster
  url         = var.charts
  secret_name = "login"
}

resource "rancher2_catalog_v2" "waits" {
  name                         = "${var.name}-waits"
  cluster_id                   = var.cluster
  url                          = var.charts
  exponential_backoff_max_wait = 20
}

resource "rancher2_role_template" "external" {
  name     = var.name
  external = true
}

resource "rancher2_storage_class_v2" "fast" {
  name            = var.name
  cluster_id      = var.cluster
  k8s_provisioner = "example.test/none"
  parameters      = { "" = "fast" }
}

resource "rancher2_global_role_binding" "dotted" {
  name           = "${var.name}.jo"
  global_role_id = "user-base"
  user_id        = rancher2_user.jo.id
}

resource "rancher2_cluster_role_template_binding" "bare" {
  name              = "${var.name}-bare"
  cluster_id        = var.cluster
  role_template_id  = "nodes-view"
  user_principal_id = "jo"
}

resource "rancher2_cluster_role_template_binding" "outside" {
  name              = "${var.name}-outside"
  cluster_id        = var.cluster
  role_template_id  = "nodes-view"
  user_principal_id = "github_user://1"
}

resource "rancher2_namespace" "web" {
  name       = "${var.name}-web"
  project_id = rancher2_project.shop.id
  resource_quota {
    limit {
      limits_cpu = "2 cores"
    }
  }
}

resource "rancher2_machine_config_v2" "nodes" {
  generate_name   = var.name
  fleet_namespace = "fleet-gone"
  amazonec2_config {
    endpoint       = "http://127.0.0.1:1"
    ami            = "ami-0001"
    region         = "eu-west-1"
    zone           = "a"
    vpc_id         = "vpc-1"
    subnet_id      = "subnet-1"
    security_group = ["nodes"]
  }
}
