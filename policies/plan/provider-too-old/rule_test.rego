package cattleguard.rules["provider-too-old_test"]

import data.cattleguard.lib.fixture

_cluster := {"id": "c-1", "name": "prod", "rke_config": [{"kubernetes_version": "v1.30.10-rancher1-1"}]}

_on(version, api) := fixture.with_facts(
	fixture.plan(
		[fixture.update("rancher2_cluster.prod", _cluster, {"description": "new"})],
		{"clusters": {"c-1": {"rancherKubernetesEngineConfig": {"services": {"kubeApi": api}}}}},
	),
	{"provider_version": version},
)

_plugins := {"admissionConfiguration": {"plugins": [{"name": "PodSecurity"}]}}

cases["3.0.2 meets plugins"] := {
	"input": _on("3.0.2", _plugins),
	"want": [["error", "fails: provider 3.0.2 cannot read the admission plugins", "prod", "3.1.0"]],
}

cases["3.1.0 reads them"] := {
	"input": _on("3.1.0", _plugins),
	"want": [],
}

cases["no plugins"] := {
	"input": _on("3.0.2", {}),
	"want": [],
}
