package cattleguard.rules["reference-missing_test"]

import data.cattleguard.lib.fixture

_live := {
	"clusters": {
		"c-m-1": {"name": "prod-eu", "state": "active", "connected": true},
		"c-m-2": {"name": "lab", "state": "provisioning", "connected": false},
	},
	"projects": {"c-m-1:p-abcde": {"name": "shop", "clusterId": "c-m-1"}},
	"namespaces/c-m-1": {"payments": {}},
	"local_namespaces": {"fleet-default": {}, "fleet-edge": {}},
	"role_templates": {"project-member": {"name": "Project Member"}, "view": {"name": "Kubernetes view"}},
	"global_roles": {"user-base": {"name": "User Base"}},
}

_new(type, values) := fixture.plan([fixture.create($"rancher2_{type}.a", values)], _live)

_binding(project, role) := _new("project_role_template_binding", {"project_id": project, "role_template_id": role})

_secret := fixture.create("rancher2_secret_v2.a", {"cluster_id": "c-m-1", "namespace": "web"})

_beside_secret(change) := fixture.run({"a": [_secret], "b": [change]}, _live)

_bound := {"id": "b", "project_id": "c-m-1:p-abcde", "role_template_id": "view"}

_rebound := fixture.replacement("rancher2_project_role_template_binding.a", _bound, {"role_template_id": "nothing"})

_heir := {"id": "rt-1", "role_template_ids": ["gone"]}

cases["a cluster goes by its name"] := {
	"input": _new("project", {"cluster_id": "prod-eu"}),
	"want": [["error", "refused: there is no cluster \"prod-eu\" on this server", "display name", "c-m-1"]],
}

cases["a cluster goes by its provisioning id"] := {
	"input": _new("project", {"cluster_id": "fleet-default/prod-eu"}),
	"want": [["error", "cluster_v1_id", "c-m-1"]],
}

cases["the cluster is not up"] := {
	"input": _new("project", {"cluster_id": "c-m-2"}),
	"want": [["error", "lab is not up"]],
}

cases["a role goes by its display name"] := {
	"input": _binding("c-m-1:p-abcde", "Project Member"),
	"want": [["error", "Use the id: \"project-member\""]],
}

cases["a role is misspelt"] := {
	"input": _binding("c-m-1:p-abcde", "project-members"),
	"want": [["error", "Did you mean \"project-member\""]],
}

cases["a project lacks its cluster"] := {
	"input": _binding("p-abcde", "view"),
	"want": [["error", "c-m-1:p-abcde"]],
}

cases["a project goes by its name"] := {
	"input": _new("namespace", {"project_id": "c-m-1:shop"}),
	"want": [["error", "c-m-1:p-abcde"]],
}

cases["a global role is misspelt"] := {
	"input": _new("global_role_binding", {"global_role_id": "user_base"}),
	"want": [["error", "\"user-base\""]],
}

cases["a role inherits nothing real"] := {
	"input": _new("role_template", {"role_template_ids": ["view", "nothing"]}),
	"want": [["error", "no role \"nothing\""]],
}

cases["a namespace is misspelt"] := {
	"input": _new("secret_v2", {"cluster_id": "c-m-1", "namespace": "payment"}),
	"want": [["error", "in cluster prod-eu", "\"payments\""]],
}

cases["the namespace is made in another cluster"] := {
	"input": _beside_secret(fixture.create("rancher2_namespace.a", {"name": "web", "project_id": "c-m-2", "wait_for_cluster": true})),
	"want": [["error", "no namespace \"web\""]],
}

cases["a workspace does not exist"] := {
	"input": _new("cluster_v2", {"fleet_namespace": "fleet-prod"}),
	"want": [["error", "fleet-edge"]],
}

cases["the old binding is gone by then"] := {
	"input": fixture.plan([_rebound], _live),
	"want": [["error", "already deleted"]],
}

cases["another deletion goes ahead"] := {
	"input": fixture.plan([_secret, fixture.delete("rancher2_secret_v2.old", {"id": "old"})], _live),
	"want": [["error", "deleted all the same: rancher2_secret_v2.old"]],
}

cases["everything exists"] := {
	"input": _binding("c-m-1:p-abcde", "project-member"),
	"want": [],
}

cases["the ids are not known yet"] := {
	"input": _binding("(unknown)", "(unknown)"),
	"want": [],
}

cases["the project waits for its cluster"] := {
	"input": _new("project", {"cluster_id": "c-m-2", "wait_for_cluster": true}),
	"want": [],
}

cases["a binding needs no running cluster"] := {
	"input": _new("cluster_role_template_binding", {"cluster_id": "c-m-2", "role_template_id": "view"}),
	"want": [],
}

cases["a namespace is in no project"] := {
	"input": _new("namespace", {"project_id": "c-m-1"}),
	"want": [],
}

cases["another stack makes the namespace"] := {
	"input": _beside_secret(fixture.create("rancher2_namespace.a", {"name": "web", "project_id": "c-m-1:p-abcde"})),
	"want": [],
}

cases["an app makes the namespace"] := {
	"input": _beside_secret(fixture.create("rancher2_app_v2.a", {"namespace": "web", "cluster_id": "c-m-1"})),
	"want": [],
}

cases["another provider may make the namespace"] := {
	"input": fixture.with_facts(fixture.plan([_secret], _live), {"other_creations": ["kubernetes_namespace_v1"]}),
	"want": [],
}

cases["the secret's cluster is new"] := {
	"input": _new("secret_v2", {"cluster_id": "(unknown)", "namespace": "web"}),
	"want": [],
}

cases["the workspace exists"] := {
	"input": _new("cluster_v2", {"fleet_namespace": "fleet-edge"}),
	"want": [],
}

cases["the reference was there before"] := {
	"input": fixture.plan([fixture.update("rancher2_role_template.a", _heir, {"description": "x"})], _live),
	"want": [],
}

cases["an app is in a new namespace"] := {
	"input": _new("app_v2", {"cluster_id": "c-m-1", "namespace": "new"}),
	"want": [],
}

cases["a machine config's workspace does not exist"] := {
	"input": _new("machine_config_v2", {"fleet_namespace": "fleet-prod"}),
	"want": [["error", "fleet-prod"]],
}
