import {
  to = rancher2_role_template.storage
  id = "storage-manage"
}

resource "rancher2_role_template" "storage" {
  name    = "Manage Storage"
  context = "cluster"
  lifecycle {
    ignore_changes = all
  }
}
