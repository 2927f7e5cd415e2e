# Chart repositories.
types: [rancher2_catalog_v2]
attributes:
  cluster_id: {effect: none, text: "A new value replaces the repository."}
  name: {effect: unjudged, text: "The plan shows an update, but Kubernetes cannot rename an object."}
  # A new repository is judged only if its charts cross no network in the clear.
  "{url,git_repo}": {effect: unjudged, values: '(https|oci|ssh)://.+|[\w.-]+@.+|http://(localhost|127\.0\.0\.1)([:/]\S*)?|\(unknown\)', text: "Later installs and upgrades take their charts from the new source, which is not read. The apply fails if Rancher cannot download it."}
  git_branch: {effect: unjudged, text: "Later installs and upgrades take their charts from the new source, which is not read. The apply fails if Rancher cannot download it."}
  "{ca_bundle,secret_name,secret_namespace}": {effect: unjudged, text: "The apply fails if Rancher cannot download the repository with it."}
  "{insecure,insecure_plain_http}": {effect: none, values: "false|", text: "Rancher makes no exception to its TLS checks for this repository."}
  "{service_account,service_account_namespace}": {effect: unjudged, content: true, text: "Whoever installs a chart from the repository does so with this service account's rights, which are not read."}
  enabled: {effect: none, text: "Installed apps stay as they are; Rancher looks for new charts only while it is true."}
  # The provider does not send a negative interval.
  refresh_interval: {effect: none, values: '\d*', text: "It says how often Rancher looks for new charts."}
  exponential_backoff_{max_retries,max_wait,min_wait}: {effect: none, text: "It says how Rancher tries again when a registry limits its requests."}
