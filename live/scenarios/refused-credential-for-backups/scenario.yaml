story: One apply makes a credential and has a cluster back up to S3 with it, which works.
outcome:
  created: [rancher2_cloud_credential.backups]
