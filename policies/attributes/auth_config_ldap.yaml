# Login through a directory.
types: [rancher2_auth_config_activedirectory, rancher2_auth_config_freeipa, rancher2_auth_config_openldap]
attributes:
  "{servers,port,tls,start_tls,certificate}": {effect: unjudged, text: "It says where Rancher sends users' passwords, and how they are protected on the way."}
  service_account_{username,distinguished_name,password}: {effect: unjudged, text: "Rancher searches the directory with this account, and refuses the apply if it cannot sign in."}
  test_{username,password}: {effect: unjudged, text: "Rancher signs in with this account, refuses the apply if it cannot, and links it to the user who applies."}
  "{default_login_domain,user_disabled_bit_mask,user_object_class}": {effect: unjudged, text: "It decides which accounts Rancher finds, and so who can sign in."}
  user_search_{attribute,base,filter}: {effect: unjudged, text: "It decides which accounts Rancher finds, and so who can sign in."}
  user_{enabled,login,name}_attribute: {effect: unjudged, text: "It says how Rancher reads an account, and so who can sign in."}
  "{nested_group_membership_enabled,group_object_class,user_member_attribute}": {effect: unjudged, text: "It decides which groups a user is in, and so which roles they have."}
  group_search_{attribute,base,filter}: {effect: unjudged, text: "It decides which groups a user is in, and so which roles they have."}
  group_{dn,name,member_mapping,member_user}_attribute: {effect: unjudged, text: "It decides which groups a user is in, and so which roles they have."}
  # In milliseconds. Under a second, sign-ins may time out.
  connection_timeout: {effect: none, values: '[1-9]\d{3,}', text: "It says how long Rancher waits for the directory."}
