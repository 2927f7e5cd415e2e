# What the secrets, registry credentials and certificates of a project have in common.
types: [rancher2_secret, rancher2_registry, rancher2_certificate]
attributes:
  "{name,project_id,namespace_id}": {effect: none, text: "A new value replaces the object."}
  description: {effect: none, text: "Only the text that Rancher shows changes."}
  "{labels,annotations}.*.cattle.io/*": {effect: unjudged, text: "Rancher goes by such keys to copy a secret into namespaces and clusters, or to take the copies away."}
