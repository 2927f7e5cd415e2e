# The older kind of secret, which belongs to a project. project_secrets.yaml has the rest.
types: [rancher2_secret]
attributes:
  # A pod that needs a key cannot start once the key is gone.
  data.*: {effect: none, values: ".+", text: "Pods see the new value in mounted files, and in variables once they restart."}
