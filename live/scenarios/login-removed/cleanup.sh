kubectl annotate --overwrite authconfigs.management.cattle.io github management.cattle.io/auth-provider-cleanup=unlocked
kubectl patch authconfigs.management.cattle.io github --type merge --patch '{"enabled": false}'
