resource "rancher2_auth_config_generic_oidc" "this" {
  client_id     = "CANARY-client-id"
  client_secret = "CANARY-client-secret"
  issuer        = "https://127.0.0.1:1"
  rancher_url   = "https://127.0.0.1:1/verify-auth"
}
