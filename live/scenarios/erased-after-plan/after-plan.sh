kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type json \
  --patch '[{"op": "add", "path": "/spec/rkeConfig/machinePools/1/taints", "value": [{"key": "dedicated", "value": "db", "effect": "NoSchedule"}]}]'
