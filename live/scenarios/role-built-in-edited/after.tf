resource "rancher2_role_template" "storage" {
  name    = "Manage Storage"
  context = "cluster"
  rules {
    api_groups = [""]
    resources  = ["persistentvolumes"]
    verbs      = ["get"]
  }
}
