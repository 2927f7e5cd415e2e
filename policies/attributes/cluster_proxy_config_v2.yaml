# Whether Rancher passes on requests that carry the token of a cluster's service account.
types: [rancher2_cluster_proxy_config_v2]
attributes:
  "(created)": {effect: grants, text: "If it is enabled, the tokens of the cluster's service accounts work through Rancher's address."}
  "{cluster_id,enabled}": {effect: none, text: "A new value replaces the proxy config."}
