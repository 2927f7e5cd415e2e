terraform {
  required_version = ">= 1.4"
  required_providers {
    rancher2 = {
      source  = "rancher/rancher2"
      version = ">= 4.0"
    }
  }
}
