kubectl create --filename - <<YAML
apiVersion: management.cattle.io/v3
kind: User
metadata: {name: $NAME}
displayName: $NAME
principalIds: ["genericoidc_user://1001"]
YAML
