kubectl --context cluster create namespace "$NAME"
kubectl --context cluster annotate namespace "$NAME" "field.cattle.io/projectId=$(terraform output -raw project)"
