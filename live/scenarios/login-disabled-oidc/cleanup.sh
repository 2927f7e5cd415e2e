kubectl patch authconfigs.management.cattle.io genericoidc --type merge --patch '{"enabled": false}'
