k() { kubectl --context cluster --namespace "$NAME-web" "$@"; }
k create -f - <<YAML
{apiVersion: v1, kind: Pod, metadata: {name: finished}, spec: {hostPID: true, containers: [{name: c, image: images.example.test/setup}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: probing}
spec:
  containers: [{name: c, image: images.example.test/shop, livenessProbe: {tcpSocket: {host: db.example.test, port: 5432}}}]
YAML
k patch pod finished --subresource status --patch '{"status": {"phase": "Succeeded"}}'
