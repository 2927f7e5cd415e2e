# Flags of the kubelet and kube-proxy that start, and do harm. lib/machines/flag_checks.rego says how to read a check.
package cattleguard.rules["flag-disrupts"].nodes

checks := [
	{
		"of": {"kubelet"}, "flags": {"cluster-dns"}, "running": true,
		"severity": "warning", "summary": "new pods get another DNS server",
		"harm": "new pods resolve no names, unless a DNS server answers there",
		"fix": "Make sure that a DNS server answers at that address on every node first.",
	},
	{
		"of": {"kubelet"}, "flags": {"cluster-domain"}, "running": true,
		"severity": "warning", "summary": "new pods search another DNS domain",
		"harm": "short service names stop resolving, since the cluster's DNS keeps its domain",
	},
	{
		"of": {"kubelet"}, "flags": {"cgroup-driver"}, "unset": "systemd",
		"severity": "warning", "summary": "the kubelet changes its cgroup driver",
		"harm": "pods fail to start wherever that differs from the container runtime's driver",
	},
	{
		"of": {"kubelet"}, "flags": {"cgroup-root"}, "running": true,
		"severity": "warning", "summary": "the kubelet moves its cgroups",
		"harm": "it restarts the node's pods, and does not start unless that cgroup exists",
	},
	{
		"of": {"kubelet"}, "flags": {"root-dir"}, "unset": "/var/lib/kubelet", "running": true,
		"severity": "warning", "summary": "the kubelet moves its directory",
		"harm": "it loses track of its pods' volumes, and storage plugins still use the old directory",
		"fix": "Set the directory on new nodes only, and tell the storage plugins about it.",
	},
	{
		"of": {"kubelet"}, "flags": {"cpu-manager-policy"}, "unset": "none", "running": true,
		"severity": "warning", "summary": "the kubelet changes its CPU manager policy",
		"harm": "a node does not start again until its cpu_manager_state file is deleted",
		"fix": "Drain each node and delete that file from the kubelet's directory, or use the policy on new nodes only.",
	},
	{
		"of": {"kubelet"}, "flags": {"memory-manager-policy"}, "unset": "None", "running": true,
		"severity": "warning", "summary": "the kubelet changes its memory manager policy",
		"harm": "a node does not start again until its memory_manager_state file is deleted",
		"fix": "Drain each node and delete that file from the kubelet's directory, or use the policy on new nodes only.",
	},
	{
		"of": {"kubelet"}, "flags": {"hostname-override"}, "becomes": `.+`, "running": true,
		"severity": "warning", "control": "4.2.7", "summary": "nodes take another name",
		"harm": "a kubelet's certificate is for its node's own name, so it is refused under another",
	},
	{
		"of": {"kubelet"}, "flags": {"max-pods"}, "below": "30", "unset": "110",
		"severity": "warning", "summary": "nodes have room for few pods",
		"harm": "the cluster's own pods take much of that room, and pods above the limit do not start",
	},
	{
		"of": {"kubelet"}, "flags": {"pod-max-pids"}, "below": "100",
		"severity": "warning", "summary": "pods may start very few processes",
		"harm": "programs with many threads fail",
	},
	{
		"of": {"kubelet"}, "flags": {"eviction-hard", "eviction-soft"},
		"gains": `.*<(([5-9]\d|100)(\.\d+)?%)|memory\.available<(3[2-9]|[4-9]\d|\d{3,})Gi?`, "except": `.*<100%`,
		"severity": "warning", "summary": "the kubelet evicts pods from nodes that have room",
		"harm": "pods are evicted while half of the node, or more, is free",
	},
	{
		"of": {"kubelet"}, "flags": {"eviction-hard"}, "gains": `.*<(0|0%|100%)`,
		"severity": "warning", "summary": "the kubelet no longer evicts pods in time",
		"harm": "a node runs out of memory or disk before any pod is evicted",
	},
	{
		"of": {"kubelet"}, "flags": {"eviction-hard"}, "was": `.*nodefs\.available<.*`, "unset": "nodefs.available<5%",
		"severity": "warning", "summary": "the kubelet no longer guards the disk",
		"harm": "a list of your own replaces the default one, so a disk fills up before any pod is evicted",
		"fix": "Add nodefs.available<5% and imagefs.available<5% to the list.",
	},
	{
		"of": {"kubelet"}, "flags": {"cpu-cfs-quota"}, "becomes": `false|0`,
		"severity": "warning", "summary": "CPU limits are no longer enforced",
		"harm": "a container can use more CPU than its limit",
	},
	{
		"of": {"kubelet"}, "flags": {"system-reserved", "kube-reserved"},
		"gains": `(memory=(3[2-9]|[4-9]\d|\d{3,})Gi?|memory=\d+Ti?|cpu=(3[2-9]|[4-9]\d|\d{3,}))`,
		"severity": "warning", "summary": "nodes keep almost everything for themselves",
		"harm": "on all but the largest machines that leaves nothing for pods, and the kubelet does not start",
	},
	{
		"of": {"kubelet"}, "flags": {"enforce-node-allocatable"}, "loses": `pods`, "unset": "pods",
		"severity": "warning", "summary": "pods may use up a node's reserve",
		"harm": "pods can take the memory that is reserved for the node's own services",
	},
	{
		"of": {"kubelet"}, "flags": {"image-gc-high-threshold"}, "becomes": `100`,
		"severity": "warning", "summary": "the kubelet never deletes images",
		"harm": "unused images fill the disk",
	},
	{
		"of": {"kubelet"}, "flags": {"fail-swap-on"}, "becomes": `true|1`,
		"severity": "warning", "summary": "the kubelet refuses nodes with swap",
		"harm": "it does not start on a node that has swap",
	},
	{
		"of": {"kubelet"}, "flags": {"register-node"}, "becomes": `false|0`,
		"severity": "warning", "summary": "nodes do not register",
		"harm": "a new node never joins the cluster",
	},
	{
		"of": {"kubelet"}, "flags": {"enable-server", "enable-debugging-handlers"}, "becomes": `false|0`,
		"severity": "warning", "summary": "logs and exec stop working",
		"harm": "kubectl logs, exec and port-forward fail for its pods",
	},
	{
		"of": {"kubelet"}, "flags": {"address"}, "becomes": `127\..*|::1`,
		"severity": "warning", "summary": "the kubelet listens only on loopback",
		"harm": "metrics-server and other clients on the network cannot reach it",
	},
	{
		"of": {"kubelet"}, "flags": {"healthz-port"}, "unset": "10248", "becomes": `\d+`, "was": `10248`,
		"severity": "warning", "summary": "Rancher's probe of the kubelet fails",
		"harm": "Rancher probes port 10248, so the rollout stops at the first node",
	},
	{
		"of": {"kubelet"}, "flags": {"runtime-request-timeout"}, "below": "15s",
		"severity": "warning", "summary": "the kubelet gives up on the runtime early",
		"harm": "slow container operations fail",
	},
	{
		"of": {"kubelet"}, "flags": {"rotate-server-certificates"}, "becomes": `true|1`,
		"severity": "warning", "summary": "kubelets wait for a serving certificate",
		"harm": "logs and exec fail until something approves each node's certificate request",
		"fix": "Install an approver for kubelet serving certificates first.",
	},
	{
		"of": {"kube-proxy"}, "flags": {"proxy-mode"}, "unset": "iptables", "running": true,
		"severity": "warning", "summary": "kube-proxy changes its mode",
		"harm": "open connections may drop, and the nodes' kernel and the network plugin must support the mode",
		"fix": "Check the kernel modules and the network plugin first, and reboot each node afterwards.",
	},
	{
		"of": {"kube-proxy", "kubelet"}, "flags": {"kubeconfig"}, "running": true,
		"severity": "warning", "summary": "COMPONENT gets other credentials",
		"harm": "the node drops out, unless that file is on it and leads to this cluster",
	},
	{
		"of": {"kube-proxy"}, "flags": {"conntrack-tcp-timeout-established"}, "below": "5m",
		"severity": "warning", "summary": "idle connections are forgotten early",
		"harm": "connections that are idle for that long break",
	},
]
