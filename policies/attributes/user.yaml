# Local users.
types: [rancher2_user]
attributes:
  "{username,must_change_password}": {effect: none, text: "A new value replaces the user."}
  name: {effect: none, text: "Only the text that Rancher shows changes."}
  principal_ids: {effect: none, text: "Rancher sets it."}
  password: {effect: revokes, text: "The old password stops working; tokens stay."}
  enabled: {effect: revokes, text: "A user who is not enabled cannot sign in, or use a token."}
