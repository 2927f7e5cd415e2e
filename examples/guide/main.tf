resource "rancher2_cluster_v2" "shop" {
  name               = "shop"
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    machine_global_config = yamlencode({
      kubelet-arg = ["max-pods=110", "topology-manager-policy=single-numa-node"]
    })
    registries {
      configs {
        hostname                = "registry.example.test"
        auth_config_secret_name = "shop-registry"
      }
    }
  }
  timeouts {
    create = "1s"
  }
}

resource "rancher2_project" "archive" {
  name       = "archive"
  cluster_id = "c-lzs7t"
}
