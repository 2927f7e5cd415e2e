kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type merge \
  --patch '{"spec": {"localClusterAuthEndpoint": {"enabled": true, "fqdn": "prod.example.test"}}}'
