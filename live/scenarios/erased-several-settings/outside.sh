kubectl --namespace fleet-default label clusters.provisioning.cattle.io "$NAME" team=shop
kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type json \
  --patch '[
    {"op": "add", "path": "/spec/rkeConfig/machinePools/1/taints", "value": [{"key": "dedicated", "value": "db", "effect": "NoSchedule"}]},
    {"op": "add", "path": "/spec/rkeConfig/registries", "value": {"mirrors": {"images.example.test": {"endpoint": ["https://mirror.example.test"]}}}},
    {"op": "add", "path": "/spec/rkeConfig/machineGlobalConfig/kubelet-arg", "value": ["max-pods=200"]}
  ]'
