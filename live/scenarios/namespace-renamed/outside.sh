kubectl --context cluster --namespace "$NAME-web" create --filename - <<YAML
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders-db}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 5Gi}}
YAML
