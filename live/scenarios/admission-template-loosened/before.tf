resource "rancher2_pod_security_admission_configuration_template" "this" {
  name = var.name
  defaults {
    enforce = "baseline"
    audit   = "restricted"
  }
}

resource "rancher2_cluster_v2" "this" {
  name                                                       = var.name
  kubernetes_version                                         = "v1.32.2+rke2r1"
  default_pod_security_admission_configuration_template_name = rancher2_pod_security_admission_configuration_template.this.name
  rke_config {}
  timeouts {
    create = "1s"
  }
}
