package cattleguard.rules["deleted-but-needed_test"]

import data.cattleguard.lib.fixture

_role := fixture.delete("rancher2_role_template.old", {"id": "rt-1", "name": "deployer"})

_binding(role) := fixture.create("rancher2_project_role_template_binding.ci", {"project_id": "c-1:p-1", "role_template_id": role})

_namespace := {"id": "web", "name": "web", "project_id": "c-1:p-1"}

_secret(cluster) := fixture.create("rancher2_secret_v2.tls", {"cluster_id": cluster, "namespace": "web"})

cases["one stack deletes a role that another binds"] := {
	"input": fixture.run({"platform": [_role], "shop": [_binding("rt-1")]}, {}),
	"want": [[
		"error", "deletes role template deployer, which 1 other resource will start to use",
		"in stack platform deletes deployer", "rancher2_project_role_template_binding.ci in stack shop",
	]],
}

cases["the other binds another role"] := {
	"input": fixture.run({"platform": [_role], "shop": [_binding("rt-2")]}, {}),
	"want": [],
}

cases["a secret goes into a namespace that is deleted"] := {
	"input": fixture.run({"a": [fixture.delete("rancher2_namespace.web", _namespace)], "b": [_secret("c-1")]}, {}),
	"want": [["error", "deletes web", "rancher2_secret_v2.tls"]],
}

cases["the secret goes into its namesake in another cluster"] := {
	"input": fixture.run({"a": [fixture.delete("rancher2_namespace.web", _namespace)], "b": [_secret("c-2")]}, {}),
	"want": [],
}

cases["the namespace is made again"] := {
	"input": fixture.plan([fixture.replacement("rancher2_namespace.web", _namespace, {}), _secret("c-1")], {}),
	"want": [],
}

cases["a secret goes into a cluster that is deleted"] := {
	"input": fixture.run(
		{
			"a": [fixture.delete("rancher2_cluster_v2.old", {"id": "fleet-default/old", "name": "old", "cluster_v1_id": "c-1"})],
			"b": [_secret("c-1")],
		},
		{},
	),
	"want": [["error", "deletes the cluster, which 1 other resource will start to use", "deletes old"]],
}
