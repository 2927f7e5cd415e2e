kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type json \
  --patch '[{"op": "replace", "path": "/spec/rkeConfig/machinePools/1/quantity", "value": 9}]'
# The machines must be counted as 9 before the apply takes them back.
kubectl --namespace fleet-default wait "machinedeployments.cluster.x-k8s.io/$NAME-work" --for jsonpath='{.spec.replicas}'=9 --timeout 90s
