# API tokens.
types: [rancher2_token]
attributes:
  "(created)": {effect: grants, text: "A token is made, with its user's rights."}
  "{cluster_id,description,renew}": {effect: none, text: "A new value replaces the token."}
  # In seconds, up to Rancher's default limit of 90 days. Without a ttl, the limit applies.
  ttl: {effect: none, range: [1, 7776000], text: "A new value replaces the token."}
  "{access_key,enabled,expired,name,secret_key,token,user_id}": {effect: none, text: "Rancher sets it."}
