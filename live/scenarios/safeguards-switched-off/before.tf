resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    etcd {
      s3_config {
        bucket   = "backups"
        endpoint = "127.0.0.1:1"
      }
    }
    registries {
      configs {
        hostname = "registry.example.test"
        insecure = false
      }
    }
    upgrade_strategy {
      worker_drain_options {
        enabled = true
      }
    }
  }
  timeouts {
    create = "1s"
  }
}
