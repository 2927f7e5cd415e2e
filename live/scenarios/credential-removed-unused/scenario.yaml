story: A cloud credential that nothing names is removed. The read-only role cannot list credentials, so that check is unverified.
unverified: [credential-in-use]
outcome:
  gone: [rancher2_cloud_credential.aws]
