kubectl --context cluster create namespace "$NAME"
kubectl --context cluster label namespace "$NAME" pod-security.kubernetes.io/enforce=baseline
