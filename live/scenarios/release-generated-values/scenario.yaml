story: An app is scaled up. Its chart generates a certificate each time, and looks up the password that it once generated.
outcome:
  releases:
    rancher2_app_v2.vault:
      objects:
        Deployment ${name}/vault: update
        Secret ${name}/vault-authority: update
