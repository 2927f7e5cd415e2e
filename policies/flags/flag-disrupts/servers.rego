# Flags of the control plane and etcd that start, and do harm. lib/machines/flag_checks.rego says how to read a check.
package cattleguard.rules["flag-disrupts"].servers

_leaders := {"kube-controller-manager", "kube-cloud-controller-manager", "kube-scheduler"}

_kubernetes := _leaders | {"kube-apiserver", "kubelet", "kube-proxy"}

# These are off already, or only serve a cloud provider that is built in.
_spare_controllers := `-(service(-lb-controller)?|(node-)?route(-controller)?|cloud-node-lifecycle.*|bootstrap-?signer.*|selinux-.*)`

checks := [
	{
		"of": {"kube-controller-manager"}, "flags": {"controllers"}, "gains": `-.+`, "except": _spare_controllers,
		"severity": "warning", "summary": "a controller is switched off",
		"harm": "nothing does the work of that controller any more",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"controllers"}, "loses": `\*`, "unset": "*",
		"severity": "error", "summary": "most controllers are switched off",
		"harm": "only the controllers that the list names still run",
		"fix": "Start the list with *.",
	},
	{
		"of": _leaders, "flags": {"leader-elect"}, "becomes": `false|0`,
		"severity": "warning", "summary": "COMPONENT runs without leader election",
		"harm": "with several servers, each acts at once and they undo or repeat one another",
	},
	{
		"of": _leaders, "flags": {"leader-elect-resource-name", "leader-elect-resource-namespace"},
		"running": true, "becomes": `.+`, "was": `|kube-system`,
		"severity": "warning", "summary": "COMPONENT takes another lock",
		"harm": "during the rollout two of them lead at once",
	},
	{
		"of": {"kube-apiserver", "kube-controller-manager"}, "flags": {"enable-garbage-collector"}, "becomes": `false|0`,
		"severity": "warning", "summary": "garbage collection is switched off",
		"harm": "deleting an object leaves behind what it owns, such as its pods",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"allocate-node-cidrs"}, "becomes": `false|0`,
		"severity": "warning", "summary": "new nodes get no pod addresses",
		"harm": "a network plugin that uses the node's range does not start on new nodes",
	},
	{
		"of": {"kube-controller-manager", "kube-proxy"}, "flags": {"cluster-cidr"}, "running": true,
		"severity": "warning", "summary": "COMPONENT gets another pod range",
		"harm": "it no longer agrees with the addresses that the nodes and pods have",
	},
	{
		"of": {"kube-apiserver", "kube-controller-manager"}, "flags": {"service-cluster-ip-range"}, "running": true,
		"severity": "error", "summary": "COMPONENT gets another service range",
		"harm": "it no longer agrees with the services' addresses, those of DNS and the API among them",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"node-cidr-mask-size", "node-cidr-mask-size-ipv4"},
		"unset": "24", "running": true,
		"severity": "warning", "summary": "nodes get pod ranges of another size",
		"harm": "the nodes that exist keep their ranges, and the number of nodes or pods that fit changes",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"node-monitor-grace-period"}, "below": "11s",
		"severity": "warning", "summary": "healthy nodes are taken for dead",
		"harm": "a kubelet reports only every 10 seconds, so nodes keep turning NotReady",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"node-eviction-rate"}, "becomes": `0(\.0+)?`,
		"severity": "warning", "summary": "pods stay on dead nodes",
		"harm": "pods are never moved off a node that has failed",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"enable-dynamic-provisioning"}, "becomes": `false|0`,
		"severity": "warning", "summary": "no volumes are provisioned",
		"harm": "claims that need a built-in provisioner stay pending",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"disable-attach-detach-reconcile-sync"}, "becomes": `true|1`,
		"severity": "warning", "summary": "attached volumes are no longer checked",
		"harm": "a volume that has come off its node is not attached again",
	},
	{
		"of": {"kube-controller-manager"}, "flags": {"cluster-signing-duration"}, "below": "24h",
		"severity": "warning", "summary": "signs certificates that expire within a day",
		"harm": "whatever does not renew its certificate in time is shut out",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"default-not-ready-toleration-seconds", "default-unreachable-toleration-seconds"},
		"becomes": `\d`,
		"severity": "warning", "summary": "pods are evicted at the least hiccup",
		"harm": "a node that misses a few heartbeats loses all its pods",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"runtime-config"}, "gains": `(.+/)?v\d+(/\w+)?=false`,
		"severity": "error", "summary": "an API is switched off",
		"harm": "its objects can no longer be read or written, and the controllers that need them fail",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"etcd-prefix"}, "unset": "/registry", "running": true,
		"severity": "error", "summary": "the API server loses sight of its data",
		"harm": "it looks for its objects in another place, and the cluster comes back empty",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"etcd-servers", "etcd-servers-overrides"}, "running": true, "gains": `.*https://.*`,
		"severity": "warning", "summary": "the API server uses another etcd",
		"harm": "it no longer sees the objects that are stored where it looked before",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"etcd-compaction-interval"}, "becomes": `(0+[hms]?)+`,
		"severity": "warning", "summary": "etcd is no longer compacted",
		"harm": "etcd grows until it reaches its quota and refuses writes, unless it compacts itself",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"secure-port"}, "running": true,
		"severity": "error", "summary": "the API server moves to another port",
		"harm": "the nodes and Rancher's probe still use the old port",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"bind-address"}, "was": `0\.0\.0\.0`, "becomes": `127\..*|::1`,
		"severity": "error", "summary": "the API server listens only on loopback",
		"harm": "no other machine can reach it",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"service-node-port-range"}, "becomes": `(\d{1,4}|10[01]\d\d|102[0-5]\d)-\d+`,
		"severity": "warning", "summary": "services may take the ports of the nodes",
		"harm": "a service can take a port that SSH, etcd or Kubernetes itself uses",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"advertise-address"}, "becomes": `.+`,
		"severity": "warning", "summary": "every server advertises one address",
		"harm": "pods reach the API only through that address",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"endpoint-reconciler-type"}, "becomes": `none`,
		"severity": "warning", "summary": "the kubernetes service is no longer kept up",
		"harm": "pods are sent to servers that have gone",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"watch-cache"}, "becomes": `false|0`,
		"severity": "warning", "summary": "the API server has no watch cache",
		"harm": "every list and watch goes to etcd, which a large cluster overloads",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"max-requests-inflight", "max-mutating-requests-inflight"}, "below": "50",
		"severity": "warning", "summary": "the API server takes very few requests",
		"harm": "controllers and nodes are turned away under ordinary load",
	},
	{
		"of": {"kube-apiserver"}, "flags": {"request-timeout"}, "below": "10s",
		"severity": "warning", "summary": "the API server cuts requests short",
		"harm": "large lists and slow admission webhooks fail",
	},
	{
		"of": _kubernetes, "flags": {"kube-api-qps", "kube-api-burst"}, "below": "3",
		"severity": "warning", "summary": "COMPONENT is throttled hard",
		"harm": "it falls behind with its work",
	},
	{
		"of": _kubernetes, "flags": {"feature-gates"}, "gains": `AllAlpha=(?i:true)|AllBeta=.+`,
		"severity": "warning", "summary": "COMPONENT switches every gate of a stage",
		"harm": "many features change at once, and the set changes again with each upgrade",
		"fix": "Name the gates that you need.",
	},
	{
		"of": {"etcd"}, "flags": {"quota-backend-bytes"}, "falls": true, "unset": "2147483648",
		"severity": "warning", "summary": "etcd's quota is lowered",
		"harm": "etcd refuses all writes once its database is larger than that",
		"fix": "Check the size of the database first, or keep the quota.",
	},
	{
		"of": {"etcd"}, "flags": {"max-request-bytes"}, "falls": true, "unset": "1572864",
		"severity": "warning", "summary": "etcd takes only smaller objects",
		"harm": "large objects, such as Helm releases and CRDs, can no longer be written",
	},
	{
		"of": {"etcd"}, "flags": {"force-new-cluster"}, "becomes": `true|1`,
		"severity": "error", "summary": "etcd drops its other members",
		"harm": "each server that restarts makes a cluster of its own, and their data drifts apart",
		"fix": "Take the flag out. To recover etcd, restore a snapshot through Rancher.",
	},
	{
		"of": {"etcd"}, "flags": {"unsafe-no-fsync"}, "becomes": `true|1`,
		"severity": "error", "summary": "etcd does not wait for the disk",
		"harm": "a crash or a power cut can lose or corrupt its data",
	},
	{
		"of": {"etcd"}, "flags": {"data-dir", "wal-dir"}, "running": true,
		"severity": "error", "summary": "etcd moves its data",
		"harm": "a member that restarts does not find its data",
	},
	{
		"of": {"etcd"}, "flags": {"name", "initial-cluster", "initial-cluster-state"}, "becomes": `.+`,
		"severity": "warning", "summary": "etcd's membership is overridden",
		"harm": "every server gets the same value, where each needs its own",
	},
]
