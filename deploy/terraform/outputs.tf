output "token" {
  description = "The token to give cattleguard, as RANCHER_TOKEN_KEY or the Action's rancher-token."
  value       = rancher2_custom_user_token.this.token
  sensitive   = true
}

output "expires_at" {
  description = "When the token stops working, in UTC."
  value       = timeadd(terraform_data.issued_at.output, "${rancher2_custom_user_token.this.ttl}s")
}
