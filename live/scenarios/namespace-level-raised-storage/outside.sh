kubectl --context cluster --namespace "$NAME-web" create -f - <<YAML
apiVersion: v1
kind: Pod
metadata: {name: driver}
spec:
  containers: [{name: c, image: images.example.test/disks, securityContext: {privileged: true}}]
  volumes: [{name: registration, hostPath: {path: /var/lib/kubelet/plugins_registry/}}]
---
{apiVersion: v1, kind: Pod, metadata: {name: plain}, spec: {containers: [{name: c, image: images.example.test/shop}]}}
YAML
