import {
  to = rancher2_cluster.local
  id = "local"
}

resource "rancher2_cluster" "local" {
  name = "local"
  lifecycle {
    ignore_changes = all
  }
}
