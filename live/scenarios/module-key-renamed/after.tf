module "site" {
  source   = "./cluster"
  for_each = { europe = "a", us = "b" }
  name     = "${var.name}-${each.value}"
}
