# What every login provider has. The auth_config_*.yaml files have the rest.
types:
  - rancher2_auth_config_activedirectory
  - rancher2_auth_config_adfs
  - rancher2_auth_config_azuread
  - rancher2_auth_config_cognito
  - rancher2_auth_config_freeipa
  - rancher2_auth_config_generic_oidc
  - rancher2_auth_config_github
  - rancher2_auth_config_githubapp
  - rancher2_auth_config_keycloak
  - rancher2_auth_config_keycloak_oidc
  - rancher2_auth_config_okta
  - rancher2_auth_config_openldap
  - rancher2_auth_config_ping
attributes:
  "(created)": {effect: unjudged, text: "It decides who can sign in to Rancher, and overwrites what this login provider has there now."}
  enabled: {effect: unjudged, text: "It decides whether the login provider's users can sign in."}
  "{access_mode,allowed_principal_ids}": {effect: unjudged, text: "It decides which of the login provider's users can sign in; others are locked out."}
  "{name,type}": {effect: none, text: "The provider sets it."}
  annotations.management.cattle.io/auth-provider-cleanup: {effect: none, values: user-locked, text: "Rancher keeps the login provider's users if it is disabled."}
