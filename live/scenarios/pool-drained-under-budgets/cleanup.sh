. ./common.sh

# With no kubelet, nothing else ends the pods, and with no controller nothing lets the volume go.
k delete replicasets,daemonsets,poddisruptionbudgets --all --wait=false
k delete pods --all --force --grace-period 0 --wait=false
k delete nodes,persistentvolumes --selector "run=$NAME" --wait=false
k patch persistentvolume "$NAME" --type merge --patch '{"metadata": {"finalizers": null}}' || true
k delete namespace "$NAME" --ignore-not-found --wait=false
