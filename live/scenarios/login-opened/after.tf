resource "rancher2_auth_config_github" "this" {
  client_id             = "CANARY-client-id"
  client_secret         = "CANARY-client-secret"
  allowed_principal_ids = ["github_org://1"]
  # paste here
}
