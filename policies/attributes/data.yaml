# Secrets and config maps.
types: [rancher2_secret_v2, rancher2_config_map_v2]
attributes:
  "{cluster_id,namespace}": {effect: none, text: "A new value replaces the object."}
  name: {effect: unjudged, text: "A config map is replaced. For a secret the plan shows an update, but Kubernetes cannot rename one."}
  data.*: {effect: none, text: "Pods see the new value in mounted files, and in variables once they restart."}
  immutable: {effect: none, text: "Once it is true, the data cannot change."}
  type: {effect: unjudged, text: "Kubernetes refuses to change a secret's type."}
