import {
  to = rancher2_app_v2.this
  id = "${var.cluster}.${var.name}/${var.name}"
}

resource "rancher2_app_v2" "this" {
  cluster_id    = var.cluster
  namespace     = var.name
  name          = var.name
  repo_name     = "charts"
  chart_name    = "metrics"
  chart_version = "1.0.0"
  timeouts {}
  # An import leaves some values unset, and setting them takes an upgrade.
  lifecycle {
    ignore_changes = all
  }
}
