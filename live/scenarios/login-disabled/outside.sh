kubectl create --filename - <<YAML
apiVersion: management.cattle.io/v3
kind: User
metadata: {name: $NAME}
displayName: $NAME
principalIds: ["github_user://1001"]
YAML
