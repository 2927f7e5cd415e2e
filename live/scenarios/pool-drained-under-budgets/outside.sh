. ./common.sh

# node NAME POOL
node() {
  cat <<YAML
---
apiVersion: v1
kind: Node
metadata:
  name: $NAME-$1
  labels: {kubernetes.io/hostname: $NAME-$1, pool: $2, run: $NAME}
  annotations: {cluster.x-k8s.io/owner-name: $NAME-$2-x7k2p}
status: {allocatable: {cpu: "4", memory: 16Gi}, capacity: {cpu: "4", memory: 16Gi}}
YAML
}

# controller KIND APP [MORE]
controller() {
  cat <<YAML
---
apiVersion: apps/v1
kind: $1
metadata: {name: $2}
spec:
  ${3:-}
  selector: {matchLabels: {app: $2, kind: $1}}
  template:
    metadata: {labels: {app: $2, kind: $1}}
    spec: {nodeSelector: {pool: batch, run: $NAME}, containers: [{name: app, image: app}]}
YAML
}

# pod APP NUMBER [KIND]
pod() {
  owners=
  if [ $# = 3 ]; then
    owners="{apiVersion: apps/v1, kind: $3, name: $1, controller: true, uid: $(grep "^$3/$1 " uids | cut -d ' ' -f 2)}"
  fi
  cat <<YAML
---
apiVersion: v1
kind: Pod
metadata: {name: $1-$2, labels: {app: $1, kind: ${3:-Pod}}, ownerReferences: [$owners]}
spec: {nodeName: $NAME-batch-1, nodeSelector: {pool: batch, run: $NAME}, containers: [{name: app, image: app}]}
YAML
}

# budget APP LIMIT [NAME]
budget() {
  cat <<YAML
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: ${3:-$1}}
spec: {selector: {matchLabels: {app: $1}}, $2}
YAML
}

replicated="all-three most-percent no-limit none-unavailable one-percent some-percent two-budgets two-of-three unready with-daemon"

k create namespace "$NAME"
k wait --for create serviceaccount/default
{
  node batch-1 batch
  node batch-2 batch
  node work-1 work
  for app in $replicated; do controller ReplicaSet "$app" "replicas: 3"; done
  controller DaemonSet with-daemon
} | k create --filename -
k get replicasets,daemonsets --output jsonpath='{range .items[*]}{.kind}/{.metadata.name} {.metadata.uid}{"\n"}{end}' >uids
{
  for app in $replicated; do for number in 1 2 3; do pod "$app" $number ReplicaSet; done; done
  pod with-daemon 4 DaemonSet
  pod bare-scaled 1
  pod bare-counted 1
  pod bare-counted 2
} | k create --filename -
for name in $(k get pods --field-selector "spec.nodeName=$NAME-batch-1" --output jsonpath='{.items[*].metadata.name}'); do mark "$name" True; done
mark unready-3 False

{
  budget all-three "minAvailable: 3"
  budget bare-counted "minAvailable: 1"
  budget bare-scaled "maxUnavailable: 1"
  budget most-percent "minAvailable: 67%"
  budget no-limit ""
  budget none-unavailable "maxUnavailable: 0"
  budget one-percent "maxUnavailable: 1%"
  budget some-percent "minAvailable: 66%"
  budget two-budgets "maxUnavailable: 1"
  budget two-budgets "maxUnavailable: 2" second
  budget two-of-three "minAvailable: 2"
  budget unready "minAvailable: 2"
  budget with-daemon "maxUnavailable: 1"
  cat <<YAML
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: $NAME, labels: {run: $NAME}}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 20Gi}
  claimRef: {namespace: $NAME, name: orders}
  local: {path: /data/orders}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [$NAME-batch-2]}]}]}
YAML
} | k create --filename -
await --for jsonpath='{.status.conditions[0].reason}' poddisruptionbudgets --all
