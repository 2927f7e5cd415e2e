resource "rancher2_project" "shop" {
  name       = "${var.name}-shop"
  cluster_id = var.cluster
}

resource "rancher2_user" "jo" {
  username = var.name
  password = "CANARY-live-password"
}

resource "rancher2_project_role_template_binding" "jo" {
  name             = var.name
  project_id       = rancher2_project.shop.id
  role_template_id = "Project Member"
  user_id          = rancher2_user.jo.id
}
