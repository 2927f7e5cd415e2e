# Login through OpenID Connect.
types: [rancher2_auth_config_cognito, rancher2_auth_config_generic_oidc, rancher2_auth_config_keycloak_oidc]
attributes:
  "{issuer,jwks_url,auth_endpoint,token_endpoint,userinfo_endpoint}": {effect: unjudged, text: "It says whose word Rancher takes for who a user is. Rancher saves it without trying a sign-in."}
  "{client_id,client_secret,rancher_url,certificate,private_key,pkce_method}": {effect: unjudged, text: "Rancher and the login provider must agree on it, or nobody can sign in there."}
  "{scopes,groups_field,group_search_enabled}": {effect: unjudged, text: "It decides which groups a user is in, and so which roles they have."}
  "{name_claim,email_claim}": {effect: unjudged, text: "It says where Rancher finds a user's names in each sign-in."}
  "{logout_all_enabled,logout_all_forced,end_session_endpoint}": {effect: unjudged, text: "It decides whether signing out of Rancher ends the session at the login provider."}
