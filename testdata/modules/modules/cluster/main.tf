terraform {
  required_providers {
    rancher2 = {
      source = "rancher/rancher2"
    }
  }
}

variable "name" {}
variable "workers" {}
variable "template" {}
variable "password" {
  sensitive = true
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.3+rke2r1"

  default_pod_security_admission_configuration_template_name = var.template

  rke_config {
    chart_values = yamlencode({ registry = { password = var.password } })

    dynamic "machine_pools" {
      for_each = merge({ control = 3 }, var.workers)
      content {
        name               = machine_pools.key
        quantity           = machine_pools.value
        etcd_role          = machine_pools.key == "control"
        control_plane_role = machine_pools.key == "control"
        worker_role        = machine_pools.key != "control"
        machine_config {
          kind = "Amazonec2Config"
          name = "nc-${var.name}"
        }
      }
    }
  }
}
