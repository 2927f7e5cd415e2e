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
	"want": [[
		"warning",
		"S3 bucket backups",
		"loses the S3 copies",
		"s3_config {\n  bucket = \"backups\"\n  endpoint = \"s3.example.test\"\n}",
	]],
}

cases["snapshots are disabled"] := {"input": _v2("etcd", {}, {"disable_snapshots": true}), "want": [["warning", "its etcd snapshots"]]}

cases["most of the retention goes"] := {
	"input": _v2("etcd", {"snapshot_retention": 50}, {"snapshot_retention": 2}),
	"want": [["warning", "all but 2 of the 50"]],
}

cases["the retention falls a little"] := {"input": _v2("etcd", {"snapshot_retention": 10}, {"snapshot_retention": 7}), "want": []}

cases["every worker restarts at once"] := {
	"input": _v2("upgrade_strategy", {"worker_concurrency": "1"}, {"worker_concurrency": "0"}),
	"want": [["warning", "worker concurrency of 0", "loses rolling restarts of its workers"]],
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

cases["one of a project's extended quotas goes"] := {
	"input": _update("rancher2_project", _quota({"extended": {"a/gpu": "2", "pods": "9"}}), _quota({"extended": {"pods": "9"}})),
	"want": [["warning", "quota on a/gpu"]],
}

cases["an extended quota is raised"] := {
	"input": _update("rancher2_project", _quota({"extended": {"a/gpu": "2"}}), _quota({"extended": {"a/gpu": "4"}})),
	"want": [],
}

_in_s3(before, after) := _v2(
	"etcd",
	{"snapshot_retention": 10, "s3_config": [{"bucket": "b", "retention": before}]},
	{"snapshot_retention": 10, "s3_config": [{"bucket": "b", "retention": after}]},
)

cases["most of the retention in S3 goes"] := {"input": _in_s3(90, 1), "want": [["warning", "all but 1 of the 90", "in S3"]]}

cases["the retention in S3 falls back to that of the nodes"] := {"input": _in_s3(90, null), "want": [["warning", "all but 10 of the 90"]]}

cases["the retention in S3 is first set, and low"] := {"input": _in_s3(0, 2), "want": [["warning", "all but 2 of the 10"]]}

cases["the retention in S3 rises"] := {"input": _in_s3(null, 90), "want": []}

cases["the retention in S3 is not known until apply"] := {"input": _in_s3(90, "(unknown)"), "want": [], "unverified": "unknown"}

_ingress(listed) := {"ingress-controller": listed}

_listed(given, keys) := fixture.plan(
	given.changes.rancher2_cluster_v2,
	{"releases/rke2": {"v1.32.2+rke2r1": {"serverArgs": keys, "agentArgs": ["debug"]}}},
)

cases["no ingress controller is chosen"] := {"input": _rke2({}, _ingress("none")), "want": [["warning", "controller (ingress-nginx)"]]}

cases["Traefik takes the place of ingress-nginx"] := {
	"input": _listed(_rke2(_ingress(["ingress-nginx", "traefik"]), _ingress(["traefik"])), ["ingress-controller"]),
	"want": [["warning", "controller (ingress-nginx)"]],
}

cases["the line that chose Traefik is lost"] := {"input": _rke2(_ingress("traefik"), {}), "want": [["warning", "controller (traefik)"]]}

cases["Traefik joins ingress-nginx"] := {"input": _rke2({}, _ingress(["ingress-nginx", "traefik"])), "want": []}

cases["the controller that goes was disabled"] := {
	"input": _rke2({"disable": ["rke2-ingress-nginx"]}, _ingress("traefik")),
	"want": [],
}

cases["the controller goes in two ways at once"] := {
	"input": _rke2({}, {"disable": ["rke2-ingress-nginx"], "ingress-controller": "none"}),
	"want": [["warning", "uninstalled"]],
}

cases["the release drops the choice of controller"] := {"input": _listed(_rke2({}, _ingress("none")), ["cni"]), "want": []}

cases["K3s has no such choice"] := {"input": _cluster("v1.32.2+k3s1", {}, _ingress("none")), "want": []}

cases["the controller is not known until apply"] := {"input": _rke2({}, _ingress("(unknown)")), "want": [], "unverified": "unknown"}

cases["whichever controller is the default goes"] := {
	"input": _cluster("v1.36.1+rke2r1", {}, _ingress("none")),
	"want": [["warning", "the default one"]],
}

cases["the default controller cannot be told"] := {
	"input": _cluster("v1.36.1+rke2r1", {}, _ingress("traefik")),
	"want": [],
	"unverified": "unreadable",
}
