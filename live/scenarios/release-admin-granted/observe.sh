# This asks whether the service account may now do anything.
kubectl --context cluster create --output 'jsonpath={.status.allowed}' --filename - <<EOF
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec:
  user: system:serviceaccount:$NAME:default
  resourceAttributes: {verb: "*", group: "*", resource: "*"}
EOF
