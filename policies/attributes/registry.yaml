# Logins for image registries. project_secrets.yaml has the rest.
types: [rancher2_registry]
attributes:
  registries.address: {effect: unjudged, text: "Pulls from a registry that leaves the list have no login."}
  registries.{username,password}: {effect: none, values: ".+", text: "Later image pulls use the new login; whether it works is not checked."}
