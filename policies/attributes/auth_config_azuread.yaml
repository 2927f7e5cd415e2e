# Login through Microsoft Entra ID.
types: [rancher2_auth_config_azuread]
attributes:
  "{tenant_id,endpoint,auth_endpoint,graph_endpoint,token_endpoint}": {effect: unjudged, text: "It says whose word Rancher takes for who a user is. Rancher saves it without trying a sign-in."}
  "{application_id,application_secret,rancher_url}": {effect: unjudged, text: "Rancher and the login provider must agree on it, or nobody can sign in there."}
  group_membership_filter: {effect: unjudged, text: "It decides which groups a user is in, and so which roles they have."}
