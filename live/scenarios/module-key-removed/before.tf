module "site" {
  source   = "./cluster"
  for_each = { eu = "a", us = "b" }
  name     = "${var.name}-${each.value}"
}
