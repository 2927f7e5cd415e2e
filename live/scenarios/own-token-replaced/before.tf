resource "rancher2_token" "ci" {
  description = var.name
  ttl         = 3600
}

output "token" {
  value     = rancher2_token.ci.token
  sensitive = true
}
