kubectl --context cluster label namespace "$NAME-web" pod-security.kubernetes.io/enforce=restricted
