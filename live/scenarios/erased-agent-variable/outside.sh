kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type merge \
  --patch '{"spec": {"agentEnvVars": [{"name": "HTTPS_PROXY", "value": "http://user:CANARY-proxy@127.0.0.1:1"}]}}'
