package cattleguard.rules["value-refused_test"]

import data.cattleguard.lib.fixture

_on(version, given) := object.union(given, {"server": {"version": version}})

_new(type, values) := fixture.plan([fixture.create($"rancher2_{type}.a", values)], {"settings": {}})

_template(values) := _new("pod_security_admission_configuration_template", values)

_exempt(namespaces) := _template({"exemptions": [{"namespaces": namespaces}]})

_labelled(labels) := _new("namespace", {"name": "web", "labels": labels})

_limits(request, limit) := _new("namespace", {"container_resource_limit": [{"requests_memory": request, "limits_memory": limit}]})

_quota(amount) := _new("project", {"resource_quota": [{"project_limit": [{"limits_memory": amount, "pods": ""}]}]})

_secret(type, keys) := _new("secret_v2", {"type": type, "data": {key: "(sensitive:1)" | some key in keys}})

_holding(type, values, content) := fixture.plan(
	[object.union(fixture.create($"rancher2_{type}.a", values), {"content": content})],
	{"settings": {}},
)

_login := {"type": "kubernetes.io/dockerconfigjson", "data": {".dockerconfigjson": "(sensitive:1)"}}

_odd := {"id": "web", "name": "web", "labels": {"pod-security.kubernetes.io/enforce": "strict"}}

cases["a namespace has an underscore"] := {
	"input": _new("namespace", {"name": "shop_web"}),
	"want": [["error", "\"shop_web\" is not valid for name", "dashes"]],
}

cases["a cluster has a dot"] := {
	"input": _new("cluster_v2", {"name": "prod.eu"}),
	"want": [["error", "prod.eu"]],
}

cases["a label holds an address"] := {
	"input": _labelled({"owner": "ops@example.com"}),
	"want": [["error", "as a value in labels"]],
}

cases["a label's key has a space"] := {
	"input": _labelled({"cost centre": "a"}),
	"want": [["error", "as a key in labels"]],
}

cases["a level is unknown"] := {
	"input": _labelled({"pod-security.kubernetes.io/enforce": "strict"}),
	"want": [["error", "baseline"]],
}

cases["a level's version lacks its v"] := {
	"input": _labelled({"pod-security.kubernetes.io/warn-version": "1.30"}),
	"want": [["error", "v1.33"]],
}

cases["a Pod Security label is misspelt"] := {
	"input": _labelled({"pod-security.kubernetes.io/enforced": "baseline"}),
	"want": [["error", "refused: Pod Security has no label pod-security.kubernetes.io/enforced", "enforce\"?"]],
}

cases["a quota is in GB"] := {
	"input": _quota("16GB"),
	"want": [["error", "16Gi"]],
}

cases["a request is above its limit"] := {
	"input": _limits("2Gi", "2G"),
	"want": [["error", "request of 2Gi"]],
}

cases["an exemption is a wildcard"] := {
	"input": _exempt(["kube-system", "cattle-*"]),
	"want": [["error", "cattle-*"]],
}

cases["an exemption is repeated"] := {
	"input": _exempt(["a", "b", "a"]),
	"want": [["error", "\"a\" twice"]],
}

cases["a level has a capital"] := {
	"input": _template({"defaults": [{"enforce": "Restricted"}]}),
	"want": [["error", "lower case"]],
}

cases["a TLS secret lacks its key"] := {
	"input": _secret("kubernetes.io/tls", ["tls.crt", "key"]),
	"want": [["error", "needs tls.key"]],
}

cases["a data key is a path"] := {
	"input": _secret("Opaque", ["conf/app.yaml"]),
	"want": [["error", "as a key in data"]],
}

cases["a project's secret is not encoded"] := {
	"input": _holding("secret", {"name": "a"}, {"not_base64": ["token"]}),
	"want": [["error", "the value of token is not", "base64encode"]],
}

cases["a registry login is encoded twice"] := {
	"input": _holding("secret_v2", _login, {"not_json": [".dockerconfigjson"]}),
	"want": [["error", "not a JSON object"]],
}

cases["a config map is too large"] := {
	"input": _holding("config_map_v2", {"name": "a"}, {"oversized": true}),
	"want": [["error", "1 MiB"]],
}

cases["a class recycles"] := {
	"input": _new("storage_class_v2", {"reclaim_policy": "Recycle"}),
	"want": [["error", "Delete or Retain"]],
}

cases["a credential is empty"] := {
	"input": _new("cloud_credential", {"name": "a", "s3_credential_config": []}),
	"want": [["error", "no config block"]],
}

cases["a name is not known yet"] := {
	"input": _new("namespace", {"name": "(unknown)", "labels": "(unknown)"}),
	"want": [],
}

cases["a project's name is free text"] := {
	"input": _new("project", {"name": "Web Shop (EU)"}),
	"want": [],
}

cases["a secret's name has dots"] := {
	"input": _new("secret_v2", {"name": "example.com-tls"}),
	"want": [],
}

cases["labels are well formed"] := {
	"input": _labelled({"example.com/Team": "Web_1", "empty": "", "pod-security.kubernetes.io/audit-version": "v1.30"}),
	"want": [],
}

cases["an annotation is free text"] := {
	"input": _new("namespace", {"annotations": {"Example.com/owner": "Jo <jo@example.com>"}}),
	"want": [],
}

cases["the fault is live already"] := {
	"input": fixture.plan([fixture.update("rancher2_namespace.a", _odd, {"labels": {"team": "web"}})], {}),
	"want": [],
}

cases["a quota has an exponent"] := {
	"input": _quota("1.5e9"),
	"want": [],
}

cases["a request equals its limit"] := {
	"input": _limits("1024Mi", "1Gi"),
	"want": [],
}

cases["a request has no limit"] := {
	"input": _limits("2Gi", ""),
	"want": [],
}

cases["an old Rancher does not compare them"] := {
	"input": _on("v2.10.3", _limits("2Gi", "1Gi")),
	"want": [],
}

cases["exemptions are plain"] := {
	"input": _exempt(["kube-system", "cattle-system"]),
	"want": [],
}

cases["an opaque secret holds anything"] := {
	"input": _holding("secret_v2", {"type": "Opaque"}, {"not_base64": ["a"], "not_json": [".dockerconfigjson"]}),
	"want": [],
}

cases["a TLS secret is whole"] := {
	"input": _secret("kubernetes.io/tls", ["tls.crt", "tls.key"]),
	"want": [],
}

cases["a login has only a password"] := {
	"input": _secret("kubernetes.io/basic-auth", ["password"]),
	"want": [],
}

cases["a credential has its block"] := {
	"input": _new("cloud_credential", {"name": "a", "s3_credential_config": [{}], "azure_credential_config": []}),
	"want": [],
}

cases["a binding's name has a dot"] := {
	"input": _new("global_role_binding", {"name": "jo.admin"}),
	"want": [["error", "jo.admin"]],
}

cases["a principal is only a name"] := {
	"input": _new("cluster_role_template_binding", {"user_principal_id": "jo"}),
	"want": [["error", "local://"]],
}

cases["a parameter has no name"] := {
	"input": _new("storage_class_v2", {"parameters": {"": "fast"}}),
	"want": [["error", "not empty"]],
}

cases["a repository's CA is plain PEM"] := {
	"input": _on("v2.13.0", _new("catalog_v2", {"ca_bundle": "-----BEGIN CERTIFICATE-----"})),
	"want": [["error", "base64encode"]],
}

cases["a repository's secret has no namespace"] := {
	"input": _new("catalog_v2", {"secret_name": "login"}),
	"want": [["error", "secret_namespace"]],
}

cases["a repository's longest wait is below the default shortest"] := {
	"input": _on("v2.13.0", _new("catalog_v2", {"url": "https://a", "exponential_backoff_max_wait": 20})),
	"want": [["error", "300"]],
}

cases["an OCI repository's waits are shorter"] := {
	"input": _on("v2.13.0", _new("catalog_v2", {"url": "oci://a", "exponential_backoff_max_wait": 20})),
	"want": [],
}

cases["a repository has a secret and a CA"] := {
	"input": _on("v2.13.0", _new("catalog_v2", {"secret_name": "login", "secret_namespace": "a", "ca_bundle": "QUJDRA=="})),
	"want": [],
}

_extended(version, limits) := _on(version, _new("project", {"resource_quota": [{"project_limit": [{"pods": "10", "extended": limits}]}]}))

cases["an extended quota is a map of quantities"] := {"input": _extended("v2.14.0", {"requests.nvidia.com/gpu": "2"}), "want": []}

cases["an extended quota is empty"] := {"input": _extended("v2.14.0", {}), "want": []}

cases["an extended quota is no quantity"] := {
	"input": _extended("v2.14.0", {"requests.ephemeral-storage": "16GB"}),
	"want": [["error", "16GB", "project_limit.extended"]],
}

cases["an older server does not read an extended quota"] := {"input": _extended("v2.13.0", {"pods": "16GB"}), "want": []}
