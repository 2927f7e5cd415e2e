# Node drivers. drivers.yaml has the rest.
types: [rancher2_node_driver]
attributes:
  "{description,external_id}": {effect: none, text: "Only the object's metadata changes."}
  annotations.{publicCredentialFields,privateCredentialFields,optionalCredentialFields,passwordFields}: {effect: unjudged, text: "It says which of the driver's fields are in a credential, and which are kept secret."}
  annotations.{defaults,nodedriver.cattle.io/file-to-field-aliases}: {effect: unjudged, text: "It changes the fields of the driver's credentials and machine configs."}
