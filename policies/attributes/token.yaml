# API tokens.
types: [rancher2_token]
attributes:
  "(created)": {effect: grants, text: "A token is made, with its user's rights."}
  "{cluster_id,description,renew,ttl}": {effect: none, text: "A new value replaces the token."}
  "{access_key,enabled,expired,name,secret_key,token,user_id}": {effect: none, text: "Rancher sets it."}
