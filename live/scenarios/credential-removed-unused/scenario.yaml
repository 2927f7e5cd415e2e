story: A cloud credential that nothing names is removed, and the read-only role cannot list credentials.
outcome:
  gone: [rancher2_cloud_credential.aws]
