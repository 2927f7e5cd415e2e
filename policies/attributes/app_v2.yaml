# Helm releases. Where the chart is rendered, policies/account/releases.rego takes the place of the rows that are not judged.
types: [rancher2_app_v2]
attributes:
  "{cluster_id,name,namespace}": {effect: none, text: "A new value replaces the release."}
  "{cluster_name,deployment_values}": {effect: none, idle: true, text: "The provider sets it."}
  project_id: {effect: ignored, text: "It is used only when the app is first installed."}
  "{chart_name,chart_version,values}": {effect: unjudged, content: true, text: "What Helm does with it is known only where the chart is rendered."}
  "{repo_name,system_default_registry}": {effect: unjudged, text: "What Helm does with it is known only where the chart is rendered."}
  # Any update makes Helm upgrade the release, which runs its hooks and can replace its objects.
  "{cleanup_on_fail,disable_hooks,disable_open_api_validation,force_upgrade,skip_schema_validation,wait}": {effect: unjudged, text: "What Helm does with it is known only where the chart is rendered."}
