resource "rancher2_machine_config_v2" "linux" {
  generate_name = var.name
  vsphere_config {
    vcenter                   = "127.0.0.1"
    vcenter_port              = "1"
    creation_type             = "template"
    clone_from                = "/dc1/vm/linux"
    graceful_shutdown_timeout = "0"
  }
}

resource "rancher2_machine_config_v2" "windows" {
  generate_name = var.name
  vsphere_config {
    vcenter                   = "127.0.0.1"
    vcenter_port              = "1"
    creation_type             = "template"
    clone_from                = "/dc1/vm/windows"
    graceful_shutdown_timeout = "0"
    os                        = "windows"
  }
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    machine_pools {
      name               = "servers"
      quantity           = 1
      etcd_role          = true
      control_plane_role = true
      worker_role        = true
      machine_config {
        kind = rancher2_machine_config_v2.linux.kind
        name = rancher2_machine_config_v2.linux.name
      }
    }
    machine_pools {
      name        = "windows"
      quantity    = 2
      worker_role = true
      machine_config {
        kind = rancher2_machine_config_v2.windows.kind
        name = rancher2_machine_config_v2.windows.name
      }
    }
  }
  timeouts {
    create = "1s"
  }
}
