module "site" {
  source   = "./cluster"
  for_each = { us = "b" }
  name     = "${var.name}-${each.value}"
}
