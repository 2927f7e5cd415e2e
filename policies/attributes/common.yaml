# What every resource type has, unless its own table says otherwise. A deletion has no default.
# docs/contributing/attributes.md has the format.
types: ["*"]
attributes:
  "(created)": {effect: none, text: "It is created."}
  "(forgotten)": {effect: none, text: "It leaves the state, and stays as it is in Rancher."}
  "{id,resource_version}": {effect: none, idle: true, text: "Rancher sets it."}
  timeouts.{create,update,delete}: {effect: none, text: "It only says how long the provider waits."}
  "{labels,annotations}.*": {effect: none, text: "Only the object's metadata changes."}
  "{labels,annotations}.{cattle,rancher,*.cattle,*.rancher}.io/*": {effect: unjudged, text: "Rancher may act on this label or annotation."}
  annotations.field.cattle.io/description: {effect: none, text: "Only the text that Rancher shows changes."}
