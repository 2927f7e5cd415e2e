# Helm releases.
types: [rancher2_app_v2]
attributes:
  "{cluster_id,name,namespace}": {effect: none, rules: [app-uninstalled], text: "A new value replaces the release."}
  "{cluster_name,deployment_values}": {effect: none, text: "The provider sets it."}
  project_id: {effect: ignored, text: "It is used only when the app is first installed."}
  "{chart_version,values,repo_name,system_default_registry}": {effect: none, rules: [app-upgrade-unsafe], text: "Helm upgrades the release; no node restarts."}
  chart_name: {effect: none, rules: [app-upgrade-unsafe], text: "The chart is named for the first time."}
  "{cleanup_on_fail,disable_hooks,disable_open_api_validation,force_upgrade,wait}": {effect: none, text: "It says how Helm goes about the upgrade that this starts."}
