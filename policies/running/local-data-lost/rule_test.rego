package cattleguard.rules["local-data-lost_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.lib.node_fixture as prod

_volume(name, spec) := {$"pv-{name}": {"spec": object.union({"claimRef": {"namespace": "shop", "name": name}}, spec)}}

_affinity(key, operator, values) := {"nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [{
	"key": key,
	"operator": operator,
	"values": values,
}]}]}}}

_local(name, node) := _volume(name, object.union(
	{"hostPath": true, "storageClassName": "local-path", "capacity": {"storage": "20Gi"}},
	_affinity("kubernetes.io/hostname", "In", [node]),
))

_csi(driver, key, wanted) := _volume("db", object.union({"csi": {"driver": driver}}, _affinity(key, "In", [wanted])))

_nodes := object.union(
	prod.nodes(["web-1", "web-2", "web-3"]),
	prod.node("db-1", {"metadata": {"labels": {"topology.topolvm.io/node": "db-1", "topology.kubernetes.io/zone": "b"}}}),
)

_web(quantity) := prod.pool("web", quantity, {})

_db := prod.pool("db", 1, {})

_without(pools, inside) := prod.plan([prod.pools_edit([_web(3), _db], pools)], object.union({"cluster_nodes": _nodes}, inside))

_db_removed(volumes) := _without([_web(3)], {"volumes": volumes})

_shrunk(quantity, volumes, ages) := _without([_web(quantity), _db], {"volumes": volumes, "cluster_nodes": object.union(_nodes, ages)})

_first_is_oldest := {"web-1": {"metadata": {"creationTimestamp": "2025-06-01T00:00:00Z"}}}

_longhorn(healthy, failed) := {
	"cluster_nodes": _nodes,
	"volumes": _volume("files", {"csi": {"driver": "driver.longhorn.io", "volumeHandle": "lh-1"}}),
	"longhorn_replicas": {node: {"spec": {"volumeName": "lh-1", "nodeID": node, "healthyAt": "then", "failedAt": failed_at}} |
		some node in healthy
		failed_at := object.get(failed, node, "")
	},
}

_new_image(web, inside) := prod.rebuilt([web, _db], {"ami": "ami-2"}, inside)

cases["a pool with a local volume is removed"] := {
	"input": _db_removed(_local("orders", "db-1")),
	"want": [["error", "removes pool db of cluster prod", "claim shop/orders (20Gi, local-path) in prod is stored on node db-1"]],
}

cases["a driver ties the volume to its node"] := {
	"input": _db_removed(_csi("topolvm.io", "topology.topolvm.io/node", "db-1")),
	"want": [["error", "deletes the data of volume db"]],
}

cases["a new image rebuilds the pool"] := {
	"input": _new_image(_web(3), {"cluster_nodes": _nodes, "volumes": _local("cache", "web-2")}),
	"want": [["error", "rancher2_machine_config_v2.web", "rebuilds pool web", "shop/cache"]],
}

cases["the pool gets another machine config"] := {
	"input": _without([_web(3), prod.pool("db", 1, {"machine_config": [{"name": "nc-big"}]})], {"volumes": _local("orders", "db-1")}),
	"want": [["error", "rebuilds pool db"]],
}

cases["only a node's name shows its pool"] := {
	"input": _without([_web(3)], {
		"cluster_nodes": {"prod-db-x7k2p-9fj4d": {"metadata": {"name": "prod-db-x7k2p-9fj4d"}}},
		"volumes": _volume("orders", object.union({"local": true}, _affinity("metadata.name", "In", ["prod-db-x7k2p-9fj4d"]))),
	}),
	"want": [["error", "shop/orders"]],
}

cases["an RKE1 node pool is deleted"] := {
	"input": prod.node_pool_deleted({}, {"cluster_nodes": _nodes, "volumes": _local("cache", "web-1")}),
	"want": [["error", "removes node pool web"]],
}

cases["only the server has the cluster that is rebuilt"] := {
	"input": prod.with_lookups(
		prod.plan([prod.config_edit("web", {"ami": "ami-2"})], {"cluster_nodes": _nodes, "volumes": _local("cache", "web-2")}),
		{"provisioning_clusters": {"fleet-default/prod": {
			"metadata": {"name": "prod", "namespace": "fleet-default"},
			"status": {"clusterName": "c-1"},
			"spec": {"rkeConfig": {"machinePools": [{"name": "web", "quantity": 3, "machineConfigRef": {"name": "nc-web"}}]}},
		}}},
	),
	"want": [["error", "shop/cache"]],
}

cases["another provider replaces the node's server"] := {
	"input": prod.servers([["replace", "db-1"]], {"cluster_nodes": _nodes, "volumes": _local("orders", "db-1")}),
	"want": [["error", "aws_instance.db-1", "removes node db-1 of cluster prod", "shop/orders"]],
}

cases["an EKS node group goes"] := {
	"input": prod.plan(
		[fixture.update(
			"rancher2_cluster.eks",
			{"id": "c-1", "name": "eks", "eks_config_v2": [{"node_groups": [{"name": "data", "desired_size": 1}]}]},
			{"eks_config_v2": [{"node_groups": []}]},
		)],
		{
			"cluster_nodes": prod.node("ip-1", {"metadata": {"labels": {"eks.amazonaws.com/nodegroup": "data"}}}),
			"volumes": _local("orders", "ip-1"),
		},
	),
	"want": [["error", "removes node group data"]],
}

cases["a pool shrinks, and its nodes are of one age"] := {
	"input": _shrunk(2, _local("cache", "web-2"), {}),
	"want": [["warning", "may delete", "web-2, which may go", "loses 1 of nodes web-1, web-2 and web-3"]],
}

cases["too few of a shrinking pool's nodes are free of volumes"] := {
	"input": _shrunk(1, object.union(_local("a", "web-1"), _local("b", "web-2")), {}),
	"want": [["error", "loses 2 of nodes"]],
}

cases["the oldest node holds the volume"] := {
	"input": _shrunk(2, _local("cache", "web-1"), _first_is_oldest),
	"want": [["error", "pool web loses its oldest node web-1"]],
}

cases["a sick node would go before the oldest"] := {
	"input": _shrunk(
		2, _local("cache", "web-1"),
		object.union(_first_is_oldest, {"web-3": {"spec": {"taints": [{"key": "node.kubernetes.io/unreachable"}]}}}),
	),
	"want": [["warning", "may delete"]],
}

cases["a Longhorn volume's other replica has failed"] := {
	"input": _without([_web(3)], _longhorn(["db-1", "web-1"], {"web-1": "then"})),
	"want": [["error", "claim shop/files in prod is stored on node db-1"]],
}

cases["the pool with all of Longhorn's replicas is removed"] := {
	"input": _without([_db], _longhorn(["web-1", "web-2"], {})),
	"want": [["error", "nodes web-1 and web-2"]],
}

cases["it is rebuilt without draining"] := {
	"input": _new_image(_web(3), _longhorn(["web-1", "web-2"], {})),
	"want": [["warning", "may delete the data of volume files"]],
}

cases["no node can be traced to the pool"] := {
	"input": prod.plan([prod.pools_edit([_web(3), _db], [_web(3)])], {"cluster_nodes": prod.nodes(["web-1"])}),
	"want": [],
	"unverified": "unreadable",
}

cases[name] := {"input": given, "want": []} if some name, given in _quiet

_quiet := {
	"another server goes": prod.servers([["delete", "web-1"]], {"cluster_nodes": _nodes, "volumes": _local("orders", "db-1")}),
	"the volume is on a pool that stays": _db_removed(_local("cache", "web-1")),
	"the pool grows": _shrunk(4, _local("cache", "web-1"), {}),
	"a younger node holds the volume": _shrunk(2, _local("cache", "web-2"), _first_is_oldest),
	"a cloud's disk is in a zone with one node": _db_removed(_csi("ebs.csi.aws.com", "topology.kubernetes.io/zone", "b")),
	"nothing has claimed the volume": _db_removed(json.remove(_local("orders", "db-1"), ["pv-orders/spec/claimRef"])),
	"the claim goes with its pod": _without([_web(3)], {
		"volumes": _local("scratch", "db-1"),
		"claims": {"shop/scratch": {"metadata": {"ownerReferences": [{"kind": "Pod"}]}}},
	}),
	"the folder is on a shared file system": _new_image(_web(3), {
		"cluster_nodes": prod.nodes(["web-1"]),
		"volumes": _volume("files", object.union({"hostPath": true}, _affinity("kubernetes.io/hostname", "Exists", []))),
	}),
	"Longhorn has a replica on a node that stays": _without([_web(3)], _longhorn(["db-1", "web-1"], {})),
	"Longhorn's nodes are drained one by one": _new_image(
		prod.pool("web", 3, {"drain_before_delete": true}),
		_longhorn(["web-1", "web-2"], {}),
	),
	"the pool is paused": _new_image(
		prod.pool("web", 3, {"paused": true}),
		{"cluster_nodes": _nodes, "volumes": _local("cache", "web-2")},
	),
}
