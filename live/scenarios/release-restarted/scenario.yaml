story: The next version of a chart has a newer image, and a hook that runs before the upgrade.
account:
  rancher2_app_v2.web: [restarts, "4.1", "4.2", web-migrate]
outcome:
  releases:
    rancher2_app_v2.web:
      objects:
        Deployment ${name}/web: restart
  observed: ["registry.example.test/web:4.2", "web/templates/migrate.yaml"]
