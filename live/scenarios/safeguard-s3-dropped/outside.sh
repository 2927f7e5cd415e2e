kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type merge \
  --patch '{"spec": {"rkeConfig": {"etcd": {"s3": {"bucket": "backups", "endpoint": "127.0.0.1:1", "folder": "prod"}}}}}'
