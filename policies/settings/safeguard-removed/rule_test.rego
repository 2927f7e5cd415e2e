package cattleguard.rules["safeguard-removed_test"]

import data.cattleguard.lib.fixture

_cluster(version, before, after) := fixture.plan(
	[fixture.update(
		"rancher2_cluster_v2.prod",
		{
			"id": "fleet-default/prod",
			"name": "prod",
			"kubernetes_version": version,
			"rke_config": [{"machine_global_config": yaml.marshal(before)}],
		},
		{"rke_config": [{"machine_global_config": yaml.marshal(after)}]},
	)],
	{},
)

_rke2(before, after) := _cluster("v1.32.2+rke2r1", before, after)

_update(type, before, after) := fixture.plan([fixture.update($"{type}.prod", object.union({"name": "prod"}, before), after)], {})

_v2(block, before, after) := _update("rancher2_cluster_v2", {"rke_config": [{block: [before]}]}, {"rke_config": [{block: [after]}]})

_logs(before, after) := _update(
	"rancher2_cluster",
	{"eks_config_v2": [{"logging_types": before}]},
	{"eks_config_v2": [{"logging_types": after}]},
)

_quota(limits) := {"resource_quota": [{"project_limit": [limits]}]}

cases["an etcd block leaves the S3 target out"] := {
	"input": _v2("etcd", {"s3_config": [{"bucket": "backups", "endpoint": "s3.example.test", "folder": ""}]}, {"snapshot_retention": 10}),
	"want": [["warning", "S3 bucket backups", "s3_config {\n  bucket = \"backups\"\n  endpoint = \"s3.example.test\"\n}"]],
}

cases["snapshots are disabled"] := {"input": _v2("etcd", {}, {"disable_snapshots": true}), "want": [["warning", "its etcd snapshots"]]}

cases["most of the retention goes"] := {
	"input": _v2("etcd", {"snapshot_retention": 50}, {"snapshot_retention": 2}),
	"want": [["warning", "all but 2 of the 50"]],
}

cases["the retention falls a little"] := {"input": _v2("etcd", {"snapshot_retention": 10}, {"snapshot_retention": 7}), "want": []}

cases["every worker restarts at once"] := {
	"input": _v2("upgrade_strategy", {"worker_concurrency": "1"}, {"worker_concurrency": "0"}),
	"want": [["warning", "worker concurrency of 0"]],
}

cases["more workers restart at once"] := {"input": _v2("upgrade_strategy", {}, {"worker_concurrency": "10%"}), "want": []}

cases["the ingress is disabled"] := {"input": _rke2({}, {"disable": ["rke2-ingress-nginx"]}), "want": [["warning", "rke2-ingress-nginx"]]}

cases["DNS is disabled"] := {"input": _rke2({}, {"disable": "rke2-coredns"}), "want": [["error", "its DNS"]]}

cases["the ingress is enabled again"] := {"input": _rke2({"disable": ["rke2-ingress-nginx"]}, {}), "want": []}

cases["the CIS profile goes, and a template stays"] := {
	"input": _update(
		"rancher2_cluster_v2",
		{"default_pod_security_admission_configuration_template_name": "strict", "rke_config": [{"machine_global_config": "profile: cis"}]},
		{"rke_config": [{"machine_global_config": ""}]},
	),
	"want": [["warning", "CIS"]],
}

cases["the authorized endpoint goes"] := {
	"input": _update("rancher2_cluster_v2", {"local_auth_endpoint": [{"enabled": true}]}, {"local_auth_endpoint": []}),
	"want": [["warning", "authorized endpoint", "enabled = true"]],
}

cases["network isolation is switched on"] := {"input": _update("rancher2_cluster_v2", {}, {"enable_network_policy": true}), "want": []}

cases["an EKS log type goes"] := {"input": _logs(["api", "audit"], ["api"]), "want": [["warning", "control plane log audit"]]}

cases["an EKS log type is added"] := {"input": _logs(["audit"], ["api", "audit"]), "want": []}

cases["a project's quota goes"] := {
	"input": _update("rancher2_project", _quota({"limits_cpu": "8"}), {"resource_quota": []}),
	"want": [["warning", "quota on limits_cpu"]],
}

cases["a project's quota is raised"] := {
	"input": _update("rancher2_project", _quota({"limits_cpu": "8"}), _quota({"limits_cpu": "16"})),
	"want": [],
}
