# Rancher's settings.
types: [rancher2_setting]
attributes:
  name: {effect: none, text: "A new value replaces the setting."}
  # What a value does depends on the setting, so its path has the setting's name. One that is not here is not judged.
  value: {effect: unjudged, text: "What it does depends on the setting."}
  # From ten minutes to 90 days, the default limit. With 0 tokens never expire, and with no number none can be made.
  value.auth-token-max-ttl-minutes: {effect: none, values: '\d+', range: [10, 129600], falling: true, unset: 129600, text: "Only tokens that are made later go by it."}
  value.kubeconfig-default-token-ttl-minutes: {effect: none, values: '\d+', range: [10, 129600], falling: true, unset: 43200, text: "Only tokens that are made later go by it."}
  # With any other value, the kubeconfigs that Terraform fetches have no token.
  value.kubeconfig-generate-token: {effect: none, values: "(?i)true", text: "Kubeconfigs that are made later hold a token, as they do by default."}
  # From ten minutes to a week. With 0 a sign-in never ends.
  value.{auth-user-session-ttl-minutes,auth-user-session-idle-ttl-minutes}: {effect: none, values: '\d+', range: [10, 10080], falling: true, unset: 960, text: "It says how long a sign-in lasts."}
  # About once a day, or more often. Until the next reading, a user keeps the roles of a group that they have left.
  value.auth-user-info-max-age-seconds: {effect: none, values: '[1-9]\d{0,4}', text: "It says how often users' groups are read again."}
  value.auth-user-info-resync-cron: {effect: none, values: '\S+ \S+ \* \* \*|@(hourly|daily|midnight)', text: "It says how often users' groups are read again."}
  # server-url-changed compares the addresses, and is silent where the new one is not known.
  value.server-url: {effect: none, values: "https://.+", text: "Rancher's address stays as it is, or is set for the first time."}
  # From 12, the default, to 64.
  value.password-min-length: {effect: none, values: '\d+', range: [12, 64], rising: true, unset: 12, text: "Only passwords that are set later must be that long."}
  value.{user-retention-cron,user-retention-dry-run}: {effect: revokes, text: "It says when inactive users are disabled or deleted."}
  value.user-last-login-default: {effect: unjudged, text: "Users with no recorded sign-in count as inactive since then, and may be disabled or deleted at once."}
  # Never, or after 30 and 90 days at the earliest. A holiday must not cost anyone their account.
  value.disable-inactive-user-after: {effect: revokes, values: '(0[hms]?)?|(7[2-9]\d|[89]\d\d|[1-9]\d{3,})h(0m0s)?', text: "It says when inactive users are disabled or deleted."}
  value.delete-inactive-user-after: {effect: revokes, values: '(0[hms]?)?|(21[6-9]\d|2[2-9]\d\d|[3-9]\d{3}|[1-9]\d{4,})h(0m0s)?', text: "It says when inactive users are disabled or deleted."}
  value.ui-{banners,banner-light,banner-dark,brand,community-links,custom-links,default-landing,favicon,issues}: {effect: none, text: "Only what Rancher shows changes."}
  value.ui-{link-color,login-background-light,login-background-dark,logo-light,logo-dark,performance,pl,primary-color,theme}: {effect: none, text: "Only what Rancher shows changes."}
  value.{hide-local-cluster,first-login,eula-agreed,telemetry-opt}: {effect: none, text: "Only what Rancher shows changes."}
