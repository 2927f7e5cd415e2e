kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type json \
  --patch '[{"op": "replace", "path": "/spec/rkeConfig/machinePools/1/quantity", "value": 9}]'
