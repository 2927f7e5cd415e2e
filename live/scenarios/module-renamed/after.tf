module "production" {
  source = "./cluster"
  name   = var.name
}
