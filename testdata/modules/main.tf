terraform {
  required_providers {
    rancher2 = {
      source  = "rancher/rancher2"
      version = "13.1.4"
    }
  }
}

variable "rancher_url" {
  type = string
}

variable "rancher_token" {
  type      = string
  sensitive = true
}

provider "rancher2" {
  api_url   = var.rancher_url
  token_key = var.rancher_token
}

locals {
  clusters = {
    eu     = { workers = { web = 3 }, template = "rancher-restricted" }
    us     = { workers = { batch = 2, gpu = 1, web = 4 }, template = "rancher-restricted" }
    "ap.1" = { workers = { web = 3 }, template = null }
  }
}

module "cluster" {
  source   = "./modules/cluster"
  for_each = local.clusters

  name     = replace(each.key, ".", "-")
  workers  = each.value.workers
  template = each.value.template
  password = "CANARY-registry-password"
}

resource "rancher2_project" "team" {
  count      = 1
  name       = "team-${count.index}"
  cluster_id = "local"
}
