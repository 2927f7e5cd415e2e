k() { kubectl --context cluster --namespace "$NAME-web" "$@"; }
k create cronjob report --image images.example.test/report --schedule "0 0 1 1 *"
# No controller runs here, so a ReplicaSet and its pod are made as a Deployment would make them.
k create -f - <<YAML
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: shop-5d9c7}, spec: {replicas: 0, selector: {matchLabels: {app: none}},
  template: {metadata: {labels: {app: none}}, spec: {containers: [{name: c, image: images.example.test/shop}]}}}}
YAML
k create -f - <<YAML
apiVersion: v1
kind: Pod
metadata:
  name: shop-5d9c7-a
  labels: {pod-template-hash: 5d9c7}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shop-5d9c7, controller: true, uid: $(k get replicaset shop-5d9c7 -o 'jsonpath={.metadata.uid}')}
spec:
  securityContext: {runAsNonRoot: true}
  containers:
    - name: c
      image: images.example.test/shop
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Pod
metadata: {name: hardened}
spec:
  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: c
      image: images.example.test/shop
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
YAML
