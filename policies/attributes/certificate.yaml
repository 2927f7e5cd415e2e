# TLS certificates. project_secrets.yaml has the rest.
types: [rancher2_certificate]
attributes:
  "{certs,key}": {effect: unjudged, content: true, text: "The certificate and its key are not read. Rancher refuses a pair that does not parse, and ingresses serve any other."}
