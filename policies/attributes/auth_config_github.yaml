# Login through GitHub.
types: [rancher2_auth_config_github, rancher2_auth_config_githubapp]
attributes:
  "{hostname,tls}": {effect: unjudged, text: "It says whose word Rancher takes for who a user is. Rancher saves it without trying a sign-in."}
  "{client_id,client_secret,app_id,private_key}": {effect: unjudged, text: "Rancher and GitHub must agree on it, or nobody can sign in there."}
  installation_id: {effect: unjudged, text: "It decides which organizations and teams a user is in, and so which roles they have."}
