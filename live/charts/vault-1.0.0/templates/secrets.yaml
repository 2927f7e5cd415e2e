{{- $earlier := lookup "v1" "Secret" .Release.Namespace "vault-password" }}
apiVersion: v1
kind: Secret
metadata: {name: vault-password}
data:
  password: {{ dig "data" "password" (printf "CANARY%s" (randAlphaNum 16) | b64enc) $earlier }}
---
{{- $authority := genCA "vault" 365 }}
apiVersion: v1
kind: Secret
metadata: {name: vault-authority}
type: kubernetes.io/tls
data:
  tls.crt: {{ b64enc $authority.Cert }}
  tls.key: {{ b64enc $authority.Key }}
