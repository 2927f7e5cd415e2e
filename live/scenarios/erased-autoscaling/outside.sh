kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type json \
  --patch '[
    {"op": "add", "path": "/spec/rkeConfig/machinePools/1/autoscalingMinSize", "value": 2},
    {"op": "add", "path": "/spec/rkeConfig/machinePools/1/autoscalingMaxSize", "value": 8},
    {"op": "add", "path": "/spec/rkeConfig/provisionGeneration", "value": 1}
  ]'
