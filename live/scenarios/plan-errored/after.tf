resource "rancher2_role_template" "this" {
  name        = var.name
  context     = "cluster"
  description = "Reads pods"
  lifecycle {
    precondition {
      condition     = var.name == ""
      error_message = "Roles are frozen."
    }
  }
  rules {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}
