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

_target(before, after) := _v2(
	"etcd",
	{"s3_config": [object.union({"bucket": "backups", "endpoint": "s3.amazonaws.com", "folder": "prod"}, before)]},
	{"s3_config": [object.union({"bucket": "backups", "endpoint": "s3.amazonaws.com", "folder": "prod"}, after)]},
)

cases["the backups move"] := {
	"input": _target({}, {"bucket": "tmp", "folder": ""}),
	"want": [["warning", `bucket "backups" to "tmp"`, `folder "prod" to ""`, "copy the old snapshots"]],
}

cases["the backups move to another server"] := {"input": _target({}, {"endpoint": "minio.test"}), "want": [["warning", "another endpoint"]]}

cases["the same place is written another way"] := {
	"input": _target({}, {"endpoint": "s3.eu-west-1.amazonaws.com", "folder": "prod/", "region": "eu-west-1"}),
	"want": [],
}

cases["the new bucket is not known until apply"] := {"input": _target({}, {"bucket": "(unknown)"}), "want": [], "unverified": "unknown"}

cases["S3 copies begin"] := {"input": _v2("etcd", {}, {"s3_config": [{"bucket": "backups"}]}), "want": []}

_schedule(before, after) := _v2("etcd", {"snapshot_schedule_cron": before}, {"snapshot_schedule_cron": after})

_drain(before, after) := _v2("upgrade_strategy", {"worker_drain_options": before}, {"worker_drain_options": after})

cases["draining is switched off"] := {
	"input": _drain([{"enabled": true}], [{"enabled": false}]),
	"want": [["warning", "the draining of its workers"]],
}

cases["the block that drains is deleted"] := {"input": _drain([{"enabled": true}], []), "want": [["warning", "draining"]]}

cases["draining is switched on"] := {"input": _drain([], [{"enabled": true, "ignore_daemon_sets": true, "force": false}]), "want": []}

cases["force is set where nothing drains"] := {"input": _drain([{"enabled": false}], [{"enabled": false, "force": true}]), "want": []}

cases["an imported cluster is no longer drained"] := {
	"input": _update(
		"rancher2_cluster",
		{"k3s_config": [{"upgrade_strategy": [{"drain_server_nodes": true, "drain_worker_nodes": true}]}]},
		{"k3s_config": [{"upgrade_strategy": [{"drain_server_nodes": false, "drain_worker_nodes": false}]}]},
	),
	"want": [["warning", "servers and workers"]],
}

_pools(before, after) := _update(
	"rancher2_cluster_v2",
	{"rke_config": [{"machine_pools": before}]},
	{"rke_config": [{"machine_pools": after}]},
)

_pool(name, role, fields) := object.union({"name": name, "quantity": 3, $"{role}_role": true}, fields)

_drained := {"drain_before_delete": true}

cases["a pool is no longer drained"] := {
	"input": _pools([_pool("work", "worker", _drained)], [_pool("work", "worker", {})]),
	"want": [["warning", "the draining of pool work"]],
}

cases["an undrained pool is put in front"] := {
	"input": _pools([_pool("work", "worker", _drained)], [_pool("new", "worker", {}), _pool("work", "worker", _drained)]),
	"want": [],
}

cases["a node pool is no longer drained"] := {
	"input": _update("rancher2_node_pool", {"id": "c-1:np-1", "quantity": 2, "drain_before_delete": true}, {"drain_before_delete": false}),
	"want": [["warning", "Node pool prod loses the draining"]],
}

_unavailable(role, limit) := _pools([_pool("a", role, {})], [_pool("a", role, {"rolling_update": [{"max_unavailable": limit}]})])

cases["a whole pool may be rebuilt at once"] := {"input": _unavailable("worker", "100%"), "want": [["warning", "all 3 machines"]]}

cases["most of etcd may be rebuilt at once"] := {"input": _unavailable("etcd", "2"), "want": [["warning", "quorum"]]}

cases["one etcd machine of three may be rebuilt"] := {"input": _unavailable("etcd", "50%"), "want": []}

_at_once(concurrency) := _update(
	"rancher2_cluster_v2",
	{"rke_config": [{"machine_pools": [_pool("a", "worker", {})], "upgrade_strategy": []}]},
	{"rke_config": [{"machine_pools": [_pool("a", "worker", {})], "upgrade_strategy": [{"worker_concurrency": concurrency}]}]},
)

cases["the concurrency reaches the number of workers"] := {"input": _at_once("3"), "want": [["warning", "all 3 at once"]]}

cases["the concurrency leaves a worker running"] := {"input": _at_once("2"), "want": []}

_spot(role) := fixture.plan(
	[fixture.update(
		"rancher2_machine_config_v2.a",
		{"id": "fleet-default/nc-a", "name": "nc-a", "amazonec2_config": [{"request_spot_instance": false}]},
		{"amazonec2_config": [{"request_spot_instance": true}]},
	)],
	{"provisioning_clusters": {"fleet-default/prod": {
		"metadata": {"name": "prod", "namespace": "fleet-default"},
		"spec": {"rkeConfig": {"machinePools": [{"name": "a", "quantity": 3, role: true, "machineConfigRef": {"name": "nc-a"}}]}},
	}}},
)

cases["etcd moves to spot instances"] := {"input": _spot("etcdRole"), "want": [["warning", "pool a of cluster prod gets spot"]]}

cases["workers move to spot instances"] := {"input": _spot("workerRole"), "want": []}

_class(before, after) := fixture.plan(
	[fixture.replacement("rancher2_storage_class_v2.a", object.union({"name": "a"}, before), after)],
	{},
)

cases["a storage class stops retaining and encrypting"] := {
	"input": _class(
		{"reclaim_policy": "Retain", "parameters": {"encrypted": "true"}},
		{"reclaim_policy": "Delete", "parameters": {"encrypted": "false"}},
	),
	"want": [["warning", "deleted with its claim", "encryption"]],
}

cases["a storage class begins to retain"] := {"input": _class({"reclaim_policy": "Delete"}, {"reclaim_policy": "Retain"}), "want": []}

cases[$"snapshots go from '{before}' to '{after}'"] := {"input": _schedule(before, after), "want": [["warning", hours]]} if {
	some [before, after, hours] in [
		["0 */5 * * *", "0 3 * * *", "24 hours"],
		["", "0 0 * * SUN", "168 hours"],
		["@daily", "0 0 1 * *", "744 hours"],
		["0 0-23/2 * * *", "@every 72h", "72 hours"],
	]
}

cases[$"snapshots go from '{before}' to '{after}', which is no loss"] := {"input": _schedule(before, after), "want": []} if {
	some [before, after] in [["0 * * * *", "0 */12 * * *"], ["", "@daily"], ["@weekly", "0 0 * * 1,4"], ["0 */5 * * *", "often"]]
}

cases[$"a drain gets {option} = {setting}"] := {
	"input": _drain([{"enabled": true, option: setting == false}], [{"enabled": true, option: setting}]),
	"want": [["warning", harm]],
} if {
	some [option, setting, harm] in [
		["force", true, "no controller"],
		["disable_eviction", true, "disruption budgets"],
		["ignore_daemon_sets", false, "stops a drain"],
	]
}
