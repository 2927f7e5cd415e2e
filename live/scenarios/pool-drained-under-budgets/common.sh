k() { kubectl --context cluster --namespace "$NAME" "$@"; }

# mark POD True|False stands in for the kubelet.
mark() {
  k patch pod "$1" --subresource status --type merge \
    --patch "{\"status\": {\"phase\": \"Running\", \"conditions\": [{\"type\": \"Ready\", \"status\": \"$2\"}]}}" >/dev/null
}

# await takes the arguments of kubectl wait. If the cluster runs no disruption controller, it runs one meanwhile.
await() (
  k wait --timeout 5s "$@" >/dev/null 2>&1 && exit
  kubectl config view --context cluster --minify --raw >controller.kubeconfig
  kube-controller-manager --kubeconfig controller.kubeconfig --controllers disruption --leader-elect=false --secure-port 0 >controller.log 2>&1 &
  trap 'kill $!; rm controller.kubeconfig' EXIT
  k wait --timeout 90s "$@" >/dev/null
)
