kubectl --context cluster --namespace "$NAME" create --filename - <<EOF
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: taken-uploads}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
EOF
