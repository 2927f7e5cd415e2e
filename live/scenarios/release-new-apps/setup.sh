kubectl --context cluster create namespace "$NAME"
kubectl --context cluster --namespace "$NAME" create service clusterip taken --tcp 80
