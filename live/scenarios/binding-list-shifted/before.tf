resource "rancher2_user" "this" {
  for_each = toset(["ada", "bob"])
  name     = "${var.name}-${each.key}"
  username = "${var.name}-${each.key}"
  password = "CANARY-long-password"
}

locals {
  members = ["ada", "bob"]
}

resource "rancher2_cluster_role_template_binding" "member" {
  count            = length(local.members)
  name             = "${var.name}-${count.index}"
  cluster_id       = var.cluster
  role_template_id = "cluster-member"
  user_id          = rancher2_user.this[local.members[count.index]].id
}
