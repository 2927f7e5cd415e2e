resource "rancher2_role_template" "this" {
  name    = var.name
  context = "cluster"
  rules {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}

resource "rancher2_role_template" "heir" {
  name              = "${var.name}-heir"
  context           = "cluster"
  role_template_ids = [rancher2_role_template.this.id]
  rules {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get"]
  }
}
