kubectl --context cluster --namespace "$NAME" get persistentvolumeclaims --output name
