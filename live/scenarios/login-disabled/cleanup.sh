kubectl patch authconfigs.management.cattle.io github --type merge --patch '{"enabled": false}'
