# API tokens of a user other than the one who applies.
types: [rancher2_custom_user_token]
attributes:
  "(created)": {effect: grants, text: "A token is made, with its user's rights."}
  "{username,password,cluster_id,description,renew}": {effect: none, text: "A new value replaces the token."}
  ttl: {effect: none, range: [1, 7776000], text: "A new value replaces the token."}
  "{access_key,enabled,expired,name,secret_key,token,user_id}": {effect: none, text: "Rancher sets it."}
  "{temp_token,temp_token_id}": {effect: none, text: "The provider sets it."}
