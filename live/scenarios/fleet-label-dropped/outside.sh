kubectl --namespace fleet-default label clusters.provisioning.cattle.io "$NAME" "ingress=$NAME"
kubectl --namespace fleet-default create --filename - <<YAML
apiVersion: fleet.cattle.io/v1alpha1
kind: GitRepo
metadata: {name: $NAME}
spec:
  repo: https://127.0.0.1:1/ingress.git
  targets: [{clusterSelector: {matchLabels: {ingress: $NAME}}}]
YAML
