resource "rancher2_setting" "retention" {
  name  = "disable-inactive-user-after"
  value = "90d"
}
