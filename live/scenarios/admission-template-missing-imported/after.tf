resource "rancher2_cluster" "this" {
  name                                                       = var.name
  default_pod_security_admission_configuration_template_name = "rancher-restrictd"
}
