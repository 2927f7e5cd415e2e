resource "rancher2_role_template" "this" {
  name    = var.name
  context = "cluster"
  rules {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}
