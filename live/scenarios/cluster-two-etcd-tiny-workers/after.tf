resource "rancher2_machine_config_v2" "servers" {
  generate_name = var.name
  vsphere_config {
    vcenter                   = "127.0.0.1"
    vcenter_port              = "1"
    creation_type             = "template"
    clone_from                = "/dc1/vm/servers"
    graceful_shutdown_timeout = "0"
  }
}

resource "rancher2_machine_config_v2" "workers" {
  generate_name = var.name
  vsphere_config {
    vcenter                   = "127.0.0.1"
    vcenter_port              = "1"
    creation_type             = "template"
    clone_from                = "/dc1/vm/workers"
    graceful_shutdown_timeout = "0"
    memory_size               = "8"
  }
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    machine_pools {
      name               = "servers"
      quantity           = 2
      etcd_role          = true
      control_plane_role = true
      worker_role        = true
      machine_config {
        kind = rancher2_machine_config_v2.servers.kind
        name = rancher2_machine_config_v2.servers.name
      }
    }
    machine_pools {
      name        = "workers"
      quantity    = 1
      worker_role = true
      machine_config {
        kind = rancher2_machine_config_v2.workers.kind
        name = rancher2_machine_config_v2.workers.name
      }
    }
  }
  timeouts {
    create = "1s"
  }
}
