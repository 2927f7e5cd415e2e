kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type merge \
  --patch '{"spec": {"rkeConfig": {"machineSelectorConfig": [{"config": {"profile": "cis", "protect-kernel-defaults": true}}]}}}'
