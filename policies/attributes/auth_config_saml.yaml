# Login through SAML.
types: [rancher2_auth_config_adfs, rancher2_auth_config_keycloak, rancher2_auth_config_okta, rancher2_auth_config_ping]
attributes:
  idp_metadata_content: {effect: unjudged, text: "It says whose word Rancher takes for who a user is. Rancher saves it without trying a sign-in."}
  "{rancher_api_host,entity_id,entity_id_field,sp_cert,sp_key}": {effect: unjudged, text: "The login provider knows Rancher by it. If the two disagree, nobody can sign in there."}
  "{uid_field,user_name_field}": {effect: unjudged, text: "It says who a user is. People may sign in as new users, without their roles, or as someone else."}
  groups_field: {effect: unjudged, text: "It decides which groups a user is in, and so which roles they have."}
  display_name_field: {effect: none, text: "Only the names that Rancher shows change."}
