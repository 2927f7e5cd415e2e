# Secrets and config maps. policies/account has what their data does to the nodes of clusters that name them.
types: [rancher2_secret_v2, rancher2_config_map_v2]
attributes:
  "{cluster_id,namespace}": {effect: none, text: "A new value replaces the object."}
  name: {effect: unjudged, text: "A config map is replaced. For a secret the plan shows an update, but Kubernetes cannot rename one."}
  # A pod that needs a key cannot start once the key is gone.
  data.*: {effect: none, values: '.+', text: "Pods see the new value in mounted files, and in variables once they restart."}
  annotations.{rke.cattle.io/object-authorized-for-clusters,v2prov-secret-authorized-for-cluster}: {effect: unjudged, text: "A cluster that takes a file from it stops reconciling unless this names it."}
  immutable: {effect: none, text: "Once it is true, the data cannot change."}
  type: {effect: unjudged, text: "Kubernetes refuses to change a secret's type."}
