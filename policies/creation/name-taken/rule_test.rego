package cattleguard.rules["name-taken_test"]

import data.cattleguard.lib.fixture

_cluster := fixture.create("rancher2_cluster_v2.prod", {"name": "prod"})

_taken := {"provisioning_clusters": {"fleet-default/prod": {}}}

_inside(type, values) := fixture.create($"{type}.this", object.union({"cluster_id": "c-1", "name": "web"}, values))

_namespaces := {"namespaces/c-1": {"web": {"metadata": {"annotations": {"field.cattle.io/projectId": "c-1:p-9"}}}}}

_named(type) := fixture.create($"{type}.this", {"name": "web", "username": "web"})

_web := {"x-1": {"name": "web", "username": "web"}}

_old(name) := {"id": $"fleet-default/{name}", "name": name}

cases["a cluster exists"] := {
	"input": fixture.plan([_cluster], _taken),
	"want": [[
		"error", "refused: a cluster of this name already exists",
		"terraform import 'rancher2_cluster_v2.prod' 'fleet-default/prod'",
	]],
}

cases["the name is free"] := {
	"input": fixture.plan([_cluster], {"provisioning_clusters": {"other/prod": {}}}),
	"want": [],
}

cases["the plan deletes the holder"] := {
	"input": fixture.plan([_cluster, fixture.delete("rancher2_cluster_v2.old", _old("prod"))], _taken),
	"want": [],
}

cases["a rename hits a taken name"] := {
	"input": fixture.plan([fixture.replacement("rancher2_cluster_v2.a", _old("a"), {"name": "prod"})], _taken),
	"want": [["error"]],
}

cases["a replacement keeps its name"] := {
	"input": fixture.plan([fixture.replacement("rancher2_cluster_v2.a", _old("prod"), {})], {}),
	"want": [],
}

cases["a namespace exists"] := {
	"input": fixture.plan(
		[fixture.create("rancher2_namespace.a", {"name": "web", "project_id": "c-1:p-1"})],
		_namespaces,
	),
	"want": [["error", "'c-1:p-9.web'"]],
}

cases["an app exists"] := {
	"input": fixture.plan([_inside("rancher2_app_v2", {"namespace": "shop"})], {"apps/c-1": {"shop/web": {}}}),
	"want": [["error", "app web is already installed", "'c-1.shop/web'"]],
}

cases["a repository exists"] := {
	"input": fixture.plan([_inside("rancher2_catalog_v2", {})], {"repositories/c-1": {"web": {}}}),
	"want": [["error", "'c-1.web'"]],
}

cases["a project exists"] := {
	"input": fixture.plan(
		[_inside("rancher2_project", {})],
		{"projects": {"c-1:p-1": {"name": "web", "clusterId": "c-1"}}},
	),
	"want": [["warning", "'c-1:p-1'"]],
}

cases["a project exists elsewhere"] := {
	"input": fixture.plan(
		[_inside("rancher2_project", {})],
		{"projects": {"c-2:p-1": {"name": "web", "clusterId": "c-2"}}},
	),
	"want": [],
}

cases["a v3 cluster exists"] := {
	"input": fixture.plan([_named("rancher2_cluster")], {"clusters": _web}),
	"want": [["error", "'x-1'"]],
}

cases["a user exists"] := {
	"input": fixture.plan([_named("rancher2_user")], {"users": _web}),
	"want": [["error", "'x-1'"]],
}

cases["an admission template exists"] := {
	"input": fixture.plan(
		[_named("rancher2_pod_security_admission_configuration_template")],
		{"admission_templates": _web},
	),
	"want": [["error", "refused: admission template web already exists", "'x-1'"]],
}

cases["a role template exists"] := {
	"input": fixture.plan([_named("rancher2_role_template")], {"role_templates": _web}),
	"want": [["warning", "'x-1'"]],
}

cases["a global role exists"] := {
	"input": fixture.plan([_named("rancher2_global_role")], {"global_roles": _web}),
	"want": [["warning", "creates a second global role named web", "'x-1'"]],
}

cases["a cluster template exists"] := {
	"input": fixture.plan([_named("rancher2_cluster_template")], {"cluster_templates": _web}),
	"want": [["warning", "creates a second cluster template named web", "'x-1'"]],
}

cases["an app goes into a new cluster"] := {
	"input": fixture.plan(
		[_cluster, _inside("rancher2_app_v2", {"cluster_id": "(unknown)"})],
		{"provisioning_clusters": {}},
	),
	"want": [],
}

cases["an app goes into an unknown cluster"] := {
	"input": fixture.plan([_inside("rancher2_app_v2", {"cluster_id": "(unknown)"})], {"clusters": {}}),
	"want": [],
	"unverified": "unknown",
}

cases["the name is unknown"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster_v2.a", {"name": "(unknown)"})], _taken),
	"want": [],
	"unverified": "unknown",
}

_renamed(name) := fixture.update("rancher2_cluster.a", {"id": "c-1", "name": "Old"}, {"name": name})

_two_clusters := {"clusters": {"c-1": {"name": "Old"}, "c-2": {"name": "Prod"}}}

cases["a cluster is renamed to another's name in other letters"] := {
	"input": fixture.plan([_renamed("prod")], _two_clusters),
	"want": [["error", "cluster prod already exists", "Choose another name"]],
}

cases["a cluster's own name changes case"] := {
	"input": fixture.plan([_renamed("old")], _two_clusters),
	"want": [],
}
