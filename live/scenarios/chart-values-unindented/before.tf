resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    machine_global_config = yamlencode({ cni = "cilium", disable-kube-proxy = true })
    chart_values          = <<-YAML
      rke2-cilium:
        k8sServiceHost: localhost
        k8sServicePort: 6443
        kubeProxyReplacement: true
        encryption:
          enabled: true
          type: wireguard
    YAML
  }
  timeouts {
    create = "1s"
  }
}
