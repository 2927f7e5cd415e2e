resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    machine_global_config = yamlencode({
      cni               = "calico"
      audit-policy-file = yamlencode({ apiVersion = "audit.k8s.io/v1", kind = "Policy", rules = [{ level = "Metadata" }] })
    })
  }
  timeouts {
    create = "1s"
  }
}
