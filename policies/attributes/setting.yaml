# Rancher's settings.
types: [rancher2_setting]
attributes:
  name: {effect: none, text: "A new value replaces the setting."}
  # What a value does depends on the setting, so its path has the setting's name. One that is not here is not judged.
  value: {effect: unjudged, text: "What it does depends on the setting."}
  value.{auth-token-max-ttl-minutes,kubeconfig-default-token-ttl-minutes,kubeconfig-generate-token}: {effect: none, text: "Only tokens that are made later go by it."}
  value.{auth-user-session-ttl-minutes,auth-user-session-idle-ttl-minutes}: {effect: none, text: "It says how long a sign-in lasts."}
  value.{auth-user-info-max-age-seconds,auth-user-info-resync-cron}: {effect: none, text: "It says how often users' groups are read again."}
  value.server-url: {effect: none, text: "Rancher's address stays as it is, or is set for the first time."}
  value.password-min-length: {effect: none, text: "Only passwords that are set later must be that long."}
  value.{user-retention-cron,user-retention-dry-run,user-last-login-default}: {effect: revokes, text: "It says when inactive users are disabled or deleted."}
  value.{disable-inactive-user-after,delete-inactive-user-after}: {effect: revokes, text: "It says when inactive users are disabled or deleted."}
  value.ui-{banners,banner-light,banner-dark,brand,community-links,custom-links,default-landing,favicon,issues}: {effect: none, text: "Only what Rancher shows changes."}
  value.ui-{link-color,login-background-light,login-background-dark,logo-light,logo-dark,performance,pl,primary-color,theme}: {effect: none, text: "Only what Rancher shows changes."}
  value.{hide-local-cluster,first-login,eula-agreed,telemetry-opt}: {effect: none, text: "Only what Rancher shows changes."}
