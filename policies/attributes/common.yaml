# What every resource type has, unless its own table says otherwise. docs/attributes.md has the format.
types: ["*"]
attributes:
  "(created)": {effect: none, text: "It is created."}
  "(deleted)": {effect: none, text: "Nothing that runs, and no data, goes with it."}
  "(forgotten)": {effect: none, text: "It leaves the state, and stays as it is in Rancher."}
  "{id,resource_version}": {effect: none, text: "Rancher sets it."}
  timeouts.{create,update,delete}: {effect: none, text: "It only says how long the provider waits."}
  "{labels,annotations}.*": {effect: none, text: "Only the object's metadata changes."}
