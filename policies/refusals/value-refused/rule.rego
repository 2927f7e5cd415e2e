# METADATA
# title: A value has a form that the server refuses
# description: |
#   The provider passes most strings on unchecked, and Rancher or Kubernetes then refuses them:
#
#   - a name with capitals, underscores or spaces, and a label, annotation or data key that is no valid key;
#   - a label value with spaces or an @, and a Pod Security label with an unknown level or version;
#   - a quota or container limit that is no quantity, such as `16GB`, and a request above its limit;
#   - an admission template with a wildcard, empty or repeated exemption;
#   - a secret without the keys that its type needs, and a cloud credential with no config block;
#   - data of more than 1 MiB, a registry login that is not JSON, and a `rancher2_secret` whose data is not base64;
#   - a chart repository with a secret but no namespace for it, a CA that is not base64, or retry waits the wrong way round;
#   - a level, context, reclaim policy or binding mode in the wrong letter case, which the provider lets through.
#
#   The plan alone decides these. Of an existing object, only the values that change are checked.
# custom:
#   fix: Use the form that the finding gives.
#   basis: Some of these faults are recorded on a real server. The others, such as the size, rest on reading source.
#   limits: A value that is not known until apply is not checked.
#   supersedes: [resource-destroyed, namespace-pod-security-weakened, admission-template-weakened]
#   triggers:
#     - types:
#         - rancher2_app_v2
#         - rancher2_catalog_v2
#         - rancher2_certificate
#         - rancher2_cloud_credential
#         - rancher2_config_map_v2
#         - rancher2_global_role
#         - rancher2_namespace
#         - rancher2_pod_security_admission_configuration_template
#         - rancher2_project
#         - rancher2_registry
#         - rancher2_role_template
#         - rancher2_secret
#         - rancher2_secret_v2
#         - rancher2_storage_class_v2
#         - rancher2_user
#         - rancher2_*_binding
#       actions: [create, update, replace]
#       evidence: [settings]
#     - {types: [rancher2_cluster, rancher2_cluster_v2, rancher2_machine_config_v2], actions: [create, replace]}
#     - types: [rancher2_cluster, rancher2_cluster_v2, rancher2_machine_config_v2]
#       actions: [update]
#       changed: [name, labels, annotations]
#       reads: []
package cattleguard.rules["value-refused"]

import data.cattleguard.lib.formats
import data.cattleguard.lib.quantity
import data.cattleguard.lib.refusal
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains refusal.error(change, problem) if {
	some change in input.selected
	some problem in formats.problems(change, _rows[change.type])
}

findings contains refusal.error(change, problem) if {
	some change in input.selected
	change.type != "rancher2_app_v2"
	some problem in formats.problems(change, _metadata)
}

# An older server drops an extended quota unread.
findings contains refusal.error(change, problem) if {
	not refusal.server_is_before([2, 14])
	some change in input.selected
	change.type == "rancher2_project"
	some problem in formats.problems(change, _extended_quotas)
}

# Pod Security labels.
findings contains refusal.error(change, refusal.problem("labels", why, $"Use {formats.wants(format)}.", [key, found])) if {
	some change in input.selected
	change.type == "rancher2_namespace"
	some key, found in value.fields(change.after, "labels")
	format := _security_labels[key]
	found != null
	not value.opaque(found)
	found != object.get(refusal.prior(change), ["labels", key], null)
	formats.fits("label value", found)
	not formats.fits(format, found)
	why := $"{text.quote(found)} is not valid for the label {key}"
}

findings contains refusal.error(change, refusal.problem("labels", why, refusal.instead(key, object.keys(_security_labels)), key)) if {
	some change in input.selected
	change.type == "rancher2_namespace"
	some key, _ in value.fields(change.after, "labels")
	startswith(key, "pod-security.kubernetes.io/")
	not _security_labels[key]
	not refusal.prior(change).labels[key]
	why := $"Pod Security has no label {key}"
}

# A container's default request above its default limit.
findings contains refusal.error(change, refusal.problem("container_resource_limit", why, fix, resource)) if {
	some change in input.selected
	refusal.brings(change, "container_resource_limit")
	some limits in value.items(change.after, "container_resource_limit")
	some resource in ["cpu", "memory"]
	request := limits[$"requests_{resource}"]
	limit := limits[$"limits_{resource}"]
	quantity.amount(request) > quantity.amount(limit)
	refusal.since(change, {"rancher2_project": [2, 9], "rancher2_namespace": [2, 11]}[change.type])
	why := $"the default {resource} request of {request} is above the default limit of {limit}"
	fix := "Lower the request, or raise the limit."
}

# An exemption that is empty, or listed twice.
findings contains refusal.error(change, refusal.problem(attribute, why, "Take it out.", entry)) if {
	some change in input.selected
	change.type == "rancher2_pod_security_admission_configuration_template"
	some list in ["namespaces", "runtime_classes", "usernames"]
	entries := value.items(change.after, ["exemptions", 0, list])
	some position, entry in entries
	attribute := $"exemptions.{list}"
	surplus := _surplus(entry, array.slice(entries, 0, position))
	why := $"{attribute} {surplus}"
}

# A secret without what its type needs.
findings contains refusal.error(change, refusal.problem("data", why, "Add that to data, or use the type Opaque.", missing)) if {
	some change in input.selected
	change.type == "rancher2_secret_v2"
	not _type_changes(change)
	is_object(change.after.data)
	missing := {concat(" or ", choices) |
		some choices in _needed_keys[change.after.type]
		count(choices & object.keys(change.after.data)) == 0
	}
	count(missing) > 0
	why := $"a secret of type {change.after.type} needs {text.join(missing)} in its data"
}

# Rules see no secret's values, only what `content` says of them.
findings contains refusal.error(change, refusal.problem("data", why, "Wrap each value in base64encode().", keys)) if {
	some change in input.selected
	change.type == "rancher2_secret"
	keys := change.content.not_base64
	count(keys) > 0
	why := $"the value of {text.join(keys)} is not base64, though a rancher2_secret takes its data that way"
}

findings contains refusal.error(change, refusal.problem("data", why, fix, key)) if {
	some change in input.selected
	change.type == "rancher2_secret_v2"
	not _type_changes(change)
	key := _registry_keys[change.after.type]
	key in change.content.not_json
	why := $"the value of {key} is not a JSON object"
	fix := "Give it as jsonencode() does, with no base64encode(): the provider encodes it."
}

findings contains refusal.error(change, refusal.problem("data", why, "Split it over several objects.", "size")) if {
	some change in input.selected
	change.type in {"rancher2_config_map_v2", "rancher2_secret", "rancher2_secret_v2"}
	change.content.oversized
	why := "its data is more than 1 MiB, and Kubernetes stores no more in one object"
}

findings contains refusal.error(change, refusal.problem("name", why, "Add the config block of its cloud.", "no config")) if {
	some change in input.selected
	change.type == "rancher2_cloud_credential"
	blocks := [block |
		some attribute, block in change.after
		endswith(attribute, "_credential_config")
	]
	count(blocks) > 0
	every block in blocks {
		block in {null, []}
	}
	why := $"cloud credential {change.after.name} has no config block"
}

# Rancher stores a repository with these faults, and the provider then fails as it waits for the index.
findings contains refusal.error(change, _repository_problem(change)) if {
	some change in input.selected
	change.type == "rancher2_catalog_v2"
	object.get(change.after, "enabled", true) != false
}

_repository_problem(change) := refusal.problem("secret_name", why, "Set secret_namespace too.", "no namespace") if {
	value.text(change.after, "secret_name") != ""
	value.text(change.after, "secret_namespace") == ""
	some attribute in ["secret_name", "secret_namespace"]
	refusal.brings(change, attribute)
	why := "the repository has a secret_name and no secret_namespace, so Rancher cannot find the secret"
} else := refusal.problem("exponential_backoff_max_wait", why, "Set both waits, the shorter as the minimum.", "waits") if {
	refusal.since(change, [2, 13])
	refusal.is_given(value.first([value.text(change.after, "url"), value.text(change.after, "git_repo")]))
	shortest := _wait(change.after, "exponential_backoff_min_wait")
	longest := _wait(change.after, "exponential_backoff_max_wait")
	longest < shortest
	why := $"the repository's longest wait between retries is too short: {longest} seconds is below its shortest, {shortest}"
}

# A wait that is not set has Rancher's default for that kind of repository.
_wait(repository, attribute) := seconds if {
	seconds := repository[attribute]
	is_number(seconds)
	seconds > 0
} else := {"exponential_backoff_min_wait": 1, "exponential_backoff_max_wait": 5}[attribute] if {
	startswith(value.text(repository, "url"), "oci://")
} else := {"exponential_backoff_min_wait": 300, "exponential_backoff_max_wait": 1200}[attribute]

_row(attribute, format) := {"attribute": attribute, "format": format}

_metadata := [
	{"attribute": "labels", "keys": true, "format": "label key"},
	{"attribute": "labels", "values": true, "format": "label value"},
	{"attribute": "annotations", "keys": true, "format": "annotation key"},
]

_data_keys := {"attribute": "data", "keys": true, "format": "data key"}

_quantities(attribute) := {"attribute": attribute, "values": true, "format": "quantity"}

_extended_quotas := [_quantities("resource_quota.project_limit.extended"), _quantities("resource_quota.namespace_default_limit.extended")]

_container_limits(first_checked) := object.union(_quantities("container_resource_limit"), {"since": first_checked})

_rows := {
	"rancher2_app_v2": [_row("name", "release name"), _row("namespace", "label")],
	"rancher2_catalog_v2": [_row("name", "subdomain"), {"attribute": "ca_bundle", "format": "base64", "since": [2, 13]}],
	"rancher2_certificate": [_row("name", "subdomain")],
	"rancher2_cloud_credential": [],
	"rancher2_cluster": [_row("name", "label")],
	"rancher2_cluster_role_template_binding": [_row("name", "label"), _row("user_principal_id", "principal")],
	"rancher2_cluster_v2": [_row("name", "cluster name")],
	"rancher2_config_map_v2": [_row("name", "subdomain"), _data_keys],
	"rancher2_global_role": [],
	"rancher2_global_role_binding": [_row("name", "label")],
	"rancher2_machine_config_v2": [_row("generate_name", "name part")],
	"rancher2_namespace": [_row("name", "label"), _container_limits([2, 11])],
	"rancher2_pod_security_admission_configuration_template": [
		_row("name", "subdomain"),
		_row("defaults.enforce", "security level"),
		_row("defaults.audit", "security level"),
		_row("defaults.warn", "security level"),
		_row("defaults.enforce_version", "security version"),
		_row("defaults.audit_version", "security version"),
		_row("defaults.warn_version", "security version"),
		_row("exemptions.namespaces", "label"),
		_row("exemptions.runtime_classes", "subdomain"),
	],
	"rancher2_project": [
		_quantities("resource_quota.project_limit"),
		_quantities("resource_quota.namespace_default_limit"),
		_container_limits([2, 9]),
	],
	"rancher2_project_role_template_binding": [_row("name", "label"), _row("user_principal_id", "principal")],
	"rancher2_registry": [_row("name", "subdomain")],
	"rancher2_role_template": [_row("context", "role context")],
	"rancher2_secret": [_row("name", "subdomain"), _data_keys],
	"rancher2_secret_v2": [_row("name", "subdomain"), _data_keys],
	"rancher2_storage_class_v2": [
		_row("name", "subdomain"),
		{"attribute": "parameters", "keys": true, "format": "not empty"},
		_row("k8s_provisioner", "annotation key"),
		_row("reclaim_policy", "reclaim policy"),
		_row("volume_binding_mode", "binding mode"),
	],
	"rancher2_user": [],
}

_security_labels := {key: format |
	some mode in ["enforce", "audit", "warn"]
	some suffix, format in {"": "security level", "-version": "security version"}
	key := $"pod-security.kubernetes.io/{mode}{suffix}"
}

_surplus(entry, _) := "has an empty entry" if entry in {null, ""}

_surplus(entry, earlier) := $"has {text.quote(entry)} twice" if {
	refusal.is_given(entry)
	entry in earlier
}

# Of each set, one key is needed.
_needed_keys := {
	"kubernetes.io/basic-auth": [{"username", "password"}],
	"kubernetes.io/dockercfg": [{".dockercfg"}],
	"kubernetes.io/dockerconfigjson": [{".dockerconfigjson"}],
	"kubernetes.io/ssh-auth": [{"ssh-privatekey"}],
	"kubernetes.io/tls": [{"tls.crt"}, {"tls.key"}],
}

_registry_keys := {"kubernetes.io/dockercfg": ".dockercfg", "kubernetes.io/dockerconfigjson": ".dockerconfigjson"}

# That is refused whatever the data, and field-immutable says so.
_type_changes(change) if {
	change.action == "update"
	change.changed.type
}
