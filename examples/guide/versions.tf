terraform {
  required_providers {
    rancher2 = {
      source  = "rancher/rancher2"
      version = "13.1.4"
    }
  }
}
