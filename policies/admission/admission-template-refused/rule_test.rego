package cattleguard.rules["admission-template-refused_test"]

import data.cattleguard.lib.fixture

_name := "default_pod_security_admission_configuration_template_name"

_new(name, version) := fixture.create("rancher2_cluster_v2.prod", {"name": "prod", _name: name, "kubernetes_version": version})

_live := {"admission_templates": {"strict": {}}}

_own_file := [{"services": [{"kube_api": [{"extra_args": {"admission-control-config-file": "/a"}}]}]}]

_revision := {"template_revisions": [{"name": "a", "cluster_config": [{_name: "strikt"}]}]}

cases["the name has a typo"] := {
	"input": fixture.plan([_new("strikt", "v1.31.6+rke2r1")], _live),
	"want": [["error", "strikt, which does not exist", "exists: strict", "refused: template strikt does not exist"]],
}

cases["Kubernetes is too old"] := {
	"input": fixture.plan([_new("strict", "v1.22.17+rke2r1")], _live),
	"want": [["error", "1.23"]],
}

cases["the cluster has its own file"] := {
	"input": fixture.plan(
		[fixture.create("rancher2_cluster.a", {"name": "a", _name: "strict", "rke_config": _own_file})],
		_live,
	),
	"want": [["error", "beside its own"]],
}

cases["a new revision has a typo"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster_template.a", _revision)], _live),
	"want": [["warning", "strikt", "a new revision names template strikt"]],
}

cases["the template exists"] := {
	"input": fixture.plan([_new("strict", "v1.31.6+rke2r1")], _live),
	"want": [],
}

cases["the plan creates the template"] := {
	"input": fixture.plan(
		[_new("new", "v1.31.6"), fixture.create("rancher2_pod_security_admission_configuration_template.a", {"name": "new"})],
		_live,
	),
	"want": [],
}

cases["an imported cluster's template is not checked"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster.a", {"name": "a", _name: "strikt", "rke_config": []})], _live),
	"want": [],
}
