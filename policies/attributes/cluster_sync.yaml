# A wait for a cluster. It has no object in Rancher.
types: [rancher2_cluster_sync]
attributes:
  "(created)": {effect: none, text: "The provider waits until the cluster is active, and fetches its kubeconfig."}
  "(deleted)": {effect: none, text: "Only the state changes."}
  cluster_id: {effect: none, text: "A new value makes the provider wait for that cluster."}
  "{synced,state_confirm,wait_catalogs,node_pool_ids}": {effect: none, text: "The provider waits for the cluster again, and changes nothing in it."}
  "{default_project_id,system_project_id,kube_config,nodes,nodes.*}": {effect: none, text: "The provider reads it from Rancher."}
