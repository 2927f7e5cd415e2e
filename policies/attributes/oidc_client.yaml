# Applications whose users sign in through Rancher.
types: [rancher2_oidc_client]
attributes:
  "(created)": {effect: unjudged, text: "The application at its redirect addresses gets tokens for the users who sign in to it."}
  redirect_uris: {effect: unjudged, text: "A new address receives users' sign-ins, and one that goes can sign nobody in."}
  "{token_expiration_seconds,refresh_token_expiration_seconds}": {effect: unjudged, text: "It says how long the application keeps a user's access."}
  description: {effect: none, text: "Only the text that Rancher shows changes."}
  "{client_id,client_secret}": {effect: none, text: "Rancher sets it."}
  annotations.cattle.io/oidc-client-secret-{create,regenerate,remove}: {effect: unjudged, text: "Rancher adds, replaces or removes a secret that the application signs in with."}
