# Chart repositories.
types: [rancher2_catalog_v2]
attributes:
  cluster_id: {effect: none, text: "A new value replaces the repository."}
  name: {effect: unjudged, text: "The plan shows an update, but Kubernetes cannot rename an object."}
  "{url,git_repo,git_branch,enabled}": {effect: none, text: "Installed apps stay as they are; later upgrades come from the new source."}
  "{ca_bundle,insecure,insecure_plain_http,secret_name,secret_namespace,service_account,service_account_namespace}": {effect: none, text: "It says how Rancher fetches charts."}
  exponential_backoff_{max_retries,max_wait,min_wait}: {effect: none, text: "It says how Rancher fetches charts."}
