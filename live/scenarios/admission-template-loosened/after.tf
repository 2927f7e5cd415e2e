resource "rancher2_pod_security_admission_configuration_template" "this" {
  name = var.name
  defaults {
    enforce = "baseline"
  }
  exemptions {
    namespaces = ["legacy"]
  }
}
