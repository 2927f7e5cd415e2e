# The bootstrap of the admin user.
types: [rancher2_bootstrap]
attributes:
  "(deleted)": {effect: none, text: "Only the state changes."}
  "{current_password,temp_token,temp_token_id,token,token_id,url,user}": {effect: none, text: "The provider sets it."}
  password: {effect: revokes, values: '.+', text: "The administrator's old password stops working."}
  initial_password: {effect: none, text: "It is used only to sign in the first time."}
  # In seconds, up to Rancher's default limit of 90 days.
  token_ttl: {effect: none, range: [600, 7776000], text: "It applies to the next token that the provider makes."}
  token_update: {effect: none, text: "It applies to the next token that the provider makes."}
  ui_default_landing: {effect: none, text: "Only what Rancher shows changes."}
