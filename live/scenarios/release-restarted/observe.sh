kubectl --context cluster --namespace "$NAME" get deployment web --output 'jsonpath={.spec.template.spec.containers[0].image}{"\n"}'
helm --kube-context cluster --namespace "$NAME" get hooks web | sed -n 's/^# Source: //p'
