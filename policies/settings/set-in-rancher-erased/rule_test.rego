package cattleguard.rules["set-in-rancher-erased_test"]

import data.cattleguard.lib.fixture

_cluster := {"id": "fleet-default/prod", "name": "prod", "resource_version": "7"}

_pool(fields) := {"rke_config": [{"machine_pools": [object.union({"name": "work", "quantity": 4}, fields)]}]}

_taint := {"key": "dedicated", "value": "db", "effect": "NoSchedule"}

_change(before, after, drifted) := object.union(
	fixture.update("rancher2_cluster_v2.prod", object.union(_cluster, before), after),
	{"drifted": {path: true | some path in drifted}},
)

_live(version, spec) := {"provisioning_clusters": {"fleet-default/prod": {"metadata": {"resourceVersion": version}, "spec": spec}}}

_shown(before, after, drifted) := fixture.plan([_change(before, after, drifted)], _live("7", {}))

_relabel := _change(_pool({}), {"labels": {"env": "prod"}}, [])

_live_pool(version, fields) := _live(version, {"rkeConfig": {"machinePools": [object.union({"name": "work"}, fields)]}})

cases["a taint that was set in Rancher is taken back"] := {
	"input": _shown(_pool({"taints": [_taint]}), _pool({}), ["rke_config.machine_pools.taints"]),
	"want": [["warning", "taint dedicated of pool work", "taints {\n  effect = \"NoSchedule\"\n  key = \"dedicated\""]],
}

cases["a taint leaves the configuration"] := {"input": _shown(_pool({"taints": [_taint]}), _pool({}), []), "want": []}

cases["a label that was set in Rancher is taken back"] := {
	"input": _shown({"labels": {"a": "1", "b": "2"}}, {"labels": {"a": null, "b": null}}, ["labels", "labels.a"]),
	"want": [["warning", "prod: label a.", "erases label a, set in Rancher", `"a" = "1"`]],
}

cases["a pool that was scaled down grows back"] := {
	"input": _shown(_pool({"quantity": 2}), _pool({}), ["rke_config.machine_pools.quantity"]),
	"want": [["warning", "quantity = 2"]],
}

cases["a machine setting is taken back"] := {
	"input": _shown(
		{"rke_config": [{"machine_global_config": "tls-san: [a]"}]}, {"rke_config": [{"machine_global_config": ""}]},
		["rke_config.machine_global_config", "rke_config.machine_global_config.tls-san"],
	),
	"want": [["warning", "setting tls-san", `"tls-san" = ["a"]`]],
}

cases["the upgrade strategy is taken back"] := {
	"input": _shown(
		{"rke_config": [{"upgrade_strategy": [{"worker_concurrency": "3"}]}]}, {"rke_config": [{}]},
		["rke_config.upgrade_strategy"],
	),
	"want": [["warning", "upgrade strategy", "Copy the old values"]],
}

cases["a pool has autoscaling bounds"] := {
	"input": fixture.plan([_relabel], _live_pool("7", {"autoscalingMinSize": 2, "autoscalingMaxSize": 9})),
	"want": [["warning", "autoscaling of pool work (2 to 9 machines)", "cannot express"]],
}

cases["a taint was set after the plan"] := {
	"input": fixture.plan([_relabel], _live_pool("8", {"taints": [_taint]})),
	"want": [["warning", "taint dedicated"]],
}

cases["a mirror was set after the plan"] := {
	"input": fixture.plan([_relabel], _live("8", {"rkeConfig": {"registries": {"mirrors": {"docker.io": {"endpoint": ["https://m"]}}}}})),
	"want": [["warning", "mirror for docker.io", `endpoints = ["https://m"]`]],
}

cases["only its status changed after the plan"] := {"input": fixture.plan([_relabel], _live_pool("8", {})), "want": []}

_selector(config) := {"rke_config": [{"machine_selector_config": [{"config": yaml.marshal(config)}]}]}

_cloud_config(before) := _shown(
	_selector({"cloud-provider-config": before}), _selector({"cloud-provider-config": "kind: Config"}),
	["rke_config.machine_selector_config.config.cloud-provider-config"],
)

cases["Rancher moved the cloud config into a secret"] := {
	"input": _cloud_config("secret://fleet-default:harvester-cloud-provider-config-abcde"),
	"want": [],
}

cases["someone pointed the cloud config at another secret"] := {
	"input": _cloud_config("secret://fleet-default:renewed"),
	"want": [["warning", "setting cloud-provider-config"]],
}

_flags(flags) := {"rke_config": [{"machine_global_config": yaml.marshal({"kube-apiserver-arg": flags})}]}

_flags_back(before) := _shown(_flags(before), _flags(["v=2"]), ["rke_config.machine_global_config.kube-apiserver-arg"])

_webhooks_flag := "admission-control-config-file=/etc/rancher/rke2/config/rancher-psact.yaml"

cases["the webhook added its flag"] := {"input": _flags_back([_webhooks_flag, "v=2"]), "want": []}

cases["someone added a flag beside the webhook's"] := {
	"input": _flags_back([_webhooks_flag, "v=2", "profiling=false"]),
	"want": [["warning", "setting kube-apiserver-arg"]],
}

cases["the autoscaler shrank the pool"] := {
	"input": fixture.plan(
		[_change(_pool({"quantity": 2}), _pool({}), ["rke_config.machine_pools.quantity"])],
		_live_pool("7", {"autoscalingMinSize": 2, "autoscalingMaxSize": 9}),
	),
	"want": [["warning", "prod: the autoscaling of pool work (2 to 9 machines).", "cannot express"]],
}

_scheduling_back(annotations, drifted) := _shown(
	{agent: [{"scheduling_customization": [{"priority_class": [{"value": 1000}]}]}]}, {agent: [], "annotations": annotations},
	[agent, $"{agent}.scheduling_customization", $"{agent}.{drifted}"],
) if {
	agent := "cluster_agent_deployment_customization"
}

_asks := {"provisioning.cattle.io/enable-scheduling-customization": "true"}

cases["Rancher filled in the scheduling defaults"] := {"input": _scheduling_back(_asks, "scheduling_customization"), "want": []}

cases["someone switched the scheduling defaults on"] := {
	"input": _scheduling_back({}, "scheduling_customization"),
	"want": [["warning", "cluster agent's settings"]],
}

cases["someone added a toleration beside the scheduling defaults"] := {
	"input": _scheduling_back(_asks, "append_tolerations"),
	"want": [["warning", "cluster agent's settings"]],
}

cases["a pool has user data"] := {
	"input": fixture.plan([_relabel], _live_pool("7", {"userdata": true})),
	"want": [["warning", "the user data of pool work", "cannot express"]],
}

cases["the webhook's deployment is customized"] := {
	"input": fixture.plan([_relabel], _live("7", {"rkeConfig": {}, "webhookDeploymentCustomization": true})),
	"want": [["warning", "its webhook's deployment settings"]],
}

cases["an earlier snapshot of Rancher 2.15 cannot tell"] := {
	"input": object.union(
		fixture.plan([_relabel], _live_pool("7", {})),
		{"server": {"version": "v2.15.0"}, "live": {"provisioning_clusters": {"edition": 2}}},
	),
	"want": [],
	"unverified": "not-in-snapshot",
}
