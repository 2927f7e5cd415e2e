module "prod" {
  source = "./cluster"
  name   = var.name
}
