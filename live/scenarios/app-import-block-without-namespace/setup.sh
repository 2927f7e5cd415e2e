# Rancher installs a chart from a pod, which cannot run without machines.
helm --kube-context cluster --namespace "$NAME" install "$NAME" ./chart --create-namespace
kubectl --context cluster --namespace "$NAME" wait --for create "apps.catalog.cattle.io/$NAME"
