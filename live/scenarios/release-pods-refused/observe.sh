# No controller makes the deployment's pods here, so this asks whether one would be admitted.
spec=$(kubectl --context cluster --namespace "$NAME" get deployment shop --output 'jsonpath={.spec.template.spec}')
echo '{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "shop"}, "spec": '"$spec"'}' |
  kubectl --context cluster --namespace "$NAME" create --dry-run=server --filename - 2>&1 |
  sed -n 's/.*is forbidden: \(violates [^(]*\) (.*/\1/p'
