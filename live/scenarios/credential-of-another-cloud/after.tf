resource "rancher2_cloud_credential" "backups" {
  name = var.name
  s3_credential_config {
    access_key = "CANARY-access"
    secret_key = "CANARY-secret"
  }
}

resource "rancher2_machine_config_v2" "nodes" {
  generate_name = var.name
  vsphere_config {
    vcenter                   = "127.0.0.1"
    vcenter_port              = "1"
    creation_type             = "template"
    clone_from                = "/dc1/vm/nodes"
    graceful_shutdown_timeout = "0"
  }
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"

  cloud_credential_secret_name = rancher2_cloud_credential.backups.id
  rke_config {
    machine_pools {
      name               = "all"
      quantity           = 1
      etcd_role          = true
      control_plane_role = true
      worker_role        = true
      machine_config {
        kind = rancher2_machine_config_v2.nodes.kind
        name = rancher2_machine_config_v2.nodes.name
      }
    }
  }
  timeouts {
    create = "1s"
  }
}
