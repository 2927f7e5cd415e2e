package cattleguard.rules["flag-stops-component_test"]

import data.cattleguard.lib.fixture
import data.cattleguard.rules["flag-stops-component"].bounds
import data.cattleguard.rules["flag-stops-component"].values

# Each trial is written as the generator in live/flags prints it, and has been made on the real component.
# With each refused one goes a part of the message.
_refused_trials := {
	"kubelet 1.32 max-pods=-1": "max-pods must be 0 or more",
	"kubelet 1.32 container-log-max-files=1": "must be 2 or more",
	"kubelet 1.32 oom-score-adj=-1001": "from -1000 to 1000",
	"kubelet 1.32 sync-frequency=0": "above 0s",
	"kubelet 1.32 image-gc-high-threshold=-1": "from 0 to 100",
	"kubelet 1.32 image-gc-high-threshold=80": "more than image-gc-low-threshold (80)",
	"kubelet 1.32 cpu-manager-policy=Static": "cannot be",
	"kubelet 1.32 cpu-manager-policy=static": "needs some CPU",
	"kubelet 1.32 cpu-manager-policy=static kube-reserved=cpu=0,memory=1Gi": "needs some CPU",
	"kubelet 1.32 cpu-manager-policy-options=full-pcpus-only=true": "only the static CPU policy",
	"kubelet 1.32 cpu-manager-policy=static reserved-cpus=0 cpu-manager-policy-options=full-cpus=true": "has no option",
	"kubelet 1.32 cpu-manager-policy=static reserved-cpus=0 cpu-manager-policy-options=full-pcpus-only=on": "true or false",
	"kubelet 1.32 cpu-manager-policy=static reserved-cpus=0 cpu-manager-policy-options=strict-cpu-reservation=true": "needs a feature gate",
	"kubelet 1.32 topology-manager-policy=restricted topology-manager-policy-options=max-allowable-numa-nodes=4": "8 or more",
	"kubelet 1.32 reserved-cpus=0;1": "CPU numbers",
	"kubelet 1.32 reserved-cpus=1-0": "runs backwards",
	"kubelet 1.32 reserved-cpus=0 kube-reserved-cgroup=/system.slice": "rules out kube-reserved-cgroup",
	"kubelet 1.32 reserved-memory=0:memory=0": "amounts above zero",
	"kubelet 1.32 memory-manager-policy=Static": "needs reserved-memory",
	"kubelet 1.32 eviction-hard=memory.available<500MB": "a quantity above 0",
	"kubelet 1.32 eviction-hard=memory.free<1Gi": "has no key",
	"kubelet 1.32 eviction-hard=nodefs.available<110%": "a percentage",
	"kubelet 1.32 eviction-soft=memory.available<1Gi": "has no grace period",
	"kubelet 1.32 eviction-soft=memory.available<1Gi eviction-soft-grace-period=memory.available=90": "a duration",
	"kubelet 1.32 eviction-minimum-reclaim=nodefs.available=0%": "a percentage above 0",
	"kubelet 1.32 kube-reserved=mem=1Gi": "has no key",
	"kubelet 1.32 system-reserved=memory=1GB": "a quantity",
	"kubelet 1.32 node-labels=node-role.kubernetes.io/worker=true": "may not set node-role.kubernetes.io/worker",
	"kubelet 1.32 node-labels=team=a/b": "valid labels",
	"kubelet 1.32 allowed-unsafe-sysctls=vm.max_map_count": "each pod has for itself",
	"kubelet 1.32 container-log-max-size=50MB": "a quantity",
	"kubelet 1.32 enforce-node-allocatable=pods,kube-reserved": "needs kube-reserved-cgroup",
	"kubelet 1.32 enforce-node-allocatable=pods,none": "once too often",
	"kubelet 1.31 enforce-node-allocatable=pods,pods": "once too often",
	"kubelet 1.32 cgroups-per-qos=false": "needs those cgroups",
	"kubelet 1.32 cpu-cfs-quota-period=10ms": "CustomCPUCFSQuotaPeriod",
	"kubelet 1.32 rotate-server-certificates feature-gates=RotateKubeletServerCertificate=false": "needs the feature gate",
	"kubelet 1.32 cloud-provider=aws": "cannot be",
	"kubelet 1.32 runonce=true": "makes it exit",
	"kubelet 1.32 logging-format=json vmodule=server=4": "rules out logging-format=json",
	"kube-apiserver 1.32 goaway-chance=0.05": "from 0 to 0.02",
	"kube-apiserver 1.32 service-account-max-token-expiration=59m59s": "from 1h",
	"kube-apiserver 1.32 audit-log-path=- audit-log-maxage=-1": "0 or more",
	"kube-apiserver 1.32 audit-log-path=- audit-log-mode=async": "cannot be",
	"kube-apiserver 1.32 tls-min-version=TLS1.2": "cannot be",
	"kube-apiserver 1.32 authorization-mode=Node,RABC": "cannot be",
	"kube-apiserver 1.32 authorization-mode=RBAC,RBAC": "has RBAC twice",
	"kube-apiserver 1.32 authorization-mode=Node,RBAC,Webhook": "needs authorization-webhook-config-file",
	"kube-apiserver 1.32 authorization-webhook-config-file=/run/trial/kubeconfig": "needs Webhook in authorization-mode",
	"kube-apiserver 1.32 authorization-config=/run/trial/authorization.yaml authorization-mode=RBAC": "rules out authorization-mode",
	"kube-apiserver 1.32 oidc-issuer-url=http://127.0.0.1:9 oidc-client-id=a": "an https URL",
	"kube-apiserver 1.32 oidc-issuer-url=https://127.0.0.1:9": "OIDC needs both",
	"kube-apiserver 1.32 oidc-groups-claim=groups": "OIDC needs both",
	"kube-apiserver 1.32 authentication-config=/run/trial/authentication.yaml oidc-client-id=a": "rules out oidc-client-id",
	"kube-apiserver 1.32 max-requests-inflight=0 max-mutating-requests-inflight=0": "both are 0",
	"kube-apiserver 1.32 runtime-config=settings.k8s.io/v1alpha1=true": "does not have",
	"kube-apiserver 1.30>1.31 runtime-config=resource.k8s.io/v1alpha2=true": "does not have",
	"kube-apiserver 1.32 runtime-config=batch/v1=on": "true or false",
	"kube-apiserver 1.32 runtime-config=api/ga=false": "priority and fairness",
	"kube-apiserver 1.32 kubernetes-service-node-port=443": "outside the node ports",
	"kube-apiserver 1.32 service-cluster-ip-range=10.43.0.0": "CIDR form",
	"kube-apiserver 1.32 service-cluster-ip-range=10.0.0.0/8": "too wide",
	"kube-apiserver 1.32 service-cluster-ip-range=10.43.0.0/30": "at least 8",
	"kube-apiserver 1.32 cors-allowed-origins=.*": "pin both ends",
	"kube-apiserver 1.32 cors-allowed-origins=^(a$": "regular expressions",
	"kube-apiserver 1.32 watch-cache-sizes=pods=100": "RESOURCE#SIZE",
	"kube-apiserver 1.32 requestheader-uid-headers=X-Remote-Uid": "RemoteRequestHeaderUID",
	"kube-apiserver 1.33 requestheader-uid-headers=X-Uid": "must include",
	"kube-scheduler 1.32>1.33 show-hidden-metrics-for-version=1.31": "cannot be",
	"kube-scheduler 1.32 leader-elect-renew-deadline=15s": "more than leader-elect-renew-deadline (15s)",
	"kube-scheduler 1.32 leader-elect-retry-period=9s": "more than 1.2 times",
	"kube-controller-manager 1.32 leader-elect-resource-lock=endpoints": "cannot be",
	"kube-controller-manager 1.32 max-endpoints-per-slice=1001": "from 1 to 1000",
	"kube-controller-manager 1.32 kube-api-burst=0": "1 or more",
	"kube-controller-manager 1.32 cluster-signing-cert-file=/run/trial/tls.crt": "rules out cluster-signing",
	"kube-controller-manager 1.32 node-cidr-mask-size=15": "cannot be cut",
	"kube-controller-manager 1.32 cluster-cidr=10.42.0.0/25": "cannot be cut",
	"kube-controller-manager 1.32 node-cidr-mask-size-ipv6=64": "does not go with",
	"kube-controller-manager 1.32 cluster-cidr=10.42.0.0/16,fd00:42::/56 node-cidr-mask-size=24": "does not go with",
	"kube-controller-manager 1.32 cluster-cidr=10.42.0.0/16,fd00:42::/56 node-cidr-mask-size-ipv6=80": "cannot be cut",
	"kube-proxy 1.32 proxy-mode=userspace": "cannot be",
	"kube-proxy 1.30 proxy-mode=nftables": "NFTablesProxyMode",
	"kube-proxy 1.32 iptables-min-sync-period=1m": "at least iptables-min-sync-period",
	"kube-proxy 1.32 metrics-bind-address=:10249": "an IP address",
	"kube-proxy 1.32 cluster-cidr=10.42.0.0/16,10.44.0.0/16": "one of IPv4 and one of IPv6",
	"kube-proxy 1.30 nodeport-addresses=primary": "CIDR form",
	"kube-proxy 1.32 detect-local-mode=BridgeInterface": "needs pod-bridge-interface",
	"etcd 1.32 election-timeout=1000": "at least 5 times heartbeat-interval (500)",
	"etcd 1.32 heartbeat-interval=1001": "at least 5 times",
	"etcd 1.32 election-timeout=60000": "from 1 to 50000",
	"etcd 1.32 auto-compaction-retention=1h": "needs auto-compaction-mode",
	"etcd 1.32 auto-compaction-mode=periodic auto-compaction-retention=1d": "a whole number or a duration",
	"etcd 1.32 tls-min-version=VersionTLS12": "cannot be",
	"etcd 1.32 tls-min-version=TLS1.3 tls-max-version=TLS1.2": "rules out",
	"etcd 1.32 log-level=trace": "must be debug",
	"etcd 1.32 listen-metrics-urls=0.0.0.0:2381": "URLs with an IP address",
	"kubelet 1.32 node-ip=127.0.0.1,127.0.0.2": "each IP family",
	"kubelet 1.32 kube-api-burst=0": "1 or more",
	"kubelet 1.32 memory-manager-policy=Static reserved-memory=0:memory=1Gi": "must add up",
	"etcd 1.32 log-level=warning": "must be debug",
	"kube-scheduler 1.32 kube-api-burst=-1": "0 or more",
	"kube-scheduler 1.32 tls-cipher-suites=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384": "HTTP/2",
	"kube-proxy 1.30 proxy-mode=ipvs iptables-min-sync-period=1m": "at least",
	"kube-apiserver 1.32 oidc-issuer-url=https://127.0.0.1:9 oidc-client-id=a oidc-username-claim=": "empty",
	"kube-apiserver 1.32 runtime-config=api/all": "true or false",
	"kube-apiserver 1.32 enable-admission-plugins=ImagePolicyWebhook": "no file configures it",
	"kube-controller-manager 1.32 service-cluster-ip-range=10.43.0.0/16,10.45.0.0/16": "one IP family",
}

_started_trials := [
	"kube-scheduler 1.32 secure-port=0 tls-min-version=TLS1.2",
	"kubelet 1.32 tls-cipher-suites=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
	"kube-scheduler 1.32 tls-min-version=VersionTLS13 tls-cipher-suites=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
	"kubelet 1.32 memory-manager-policy=Static reserved-memory=0:memory=1124Mi kube-reserved=memory=1Gi eviction-hard=memory.available<100Mi",
	"kubelet 1.30 cgroup-driver=cgroupv2",
	"kubelet 1.32 image-gc-high-threshold=70 image-gc-low-threshold=60",
	"kubelet 1.32 cpu-manager-policy=static system-reserved=cpu=500m",
	"kubelet 1.32 cpu-manager-policy=static reserved-cpus=0",
	"kubelet 1.33 cpu-manager-policy=static reserved-cpus=0 cpu-manager-policy-options=strict-cpu-reservation=true",
	"kubelet 1.32 eviction-hard=memory.available<0.5Gi,nodefs.available<7.5%,imagefs.available<0%",
	"kubelet 1.32 eviction-soft=memory.available<1Gi eviction-soft-grace-period=memory.available=1m30s",
	"kubelet 1.32 system-reserved=cpu=.5,memory=1Gi,ephemeral-storage=1G,pid=1000",
	"kubelet 1.32 node-labels=node.kubernetes.io/pool=a,topology.kubernetes.io/zone=b,example.com/tier=",
	"kubelet 1.32 allowed-unsafe-sysctls=net.*,kernel.msg*,kernel.sem",
	"kubelet 1.32 cgroups-per-qos=false enforce-node-allocatable=",
	"kubelet 1.32 cpu-cfs-quota-period=10ms feature-gates=CustomCPUCFSQuotaPeriod=true",
	"kubelet 1.32 cpu-cfs-quota-period=0.1s",
	"kubelet 1.32 rotate-server-certificates",
	"kubelet 1.32 runonce=false",
	"kubelet 1.32 logging-format=json",
	"kube-apiserver 1.32 goaway-chance=0.02 service-account-max-token-expiration=0s audit-log-maxage=-1",
	"kube-apiserver 1.32 authorization-mode=Node,RBAC,Webhook authorization-webhook-config-file=/run/trial/kubeconfig",
	"kube-apiserver 1.34 authorization-config=/run/trial/authorization.yaml",
	"kube-apiserver 1.32 oidc-issuer-url=https://127.0.0.1:9/dex oidc-client-id=a oidc-signing-algs=RS256,ES256",
	"kube-apiserver 1.32 runtime-config=api/all=true,admissionregistration.k8s.io/v1beta1",
	"kube-apiserver 1.34 service-cluster-ip-range=10.0.0.0/8",
	"kube-scheduler 1.33 emulated-version=1.32",
	"kube-scheduler 1.32 leader-elect-lease-duration=2m17s leader-elect-renew-deadline=107s leader-elect-retry-period=26s",
	"kube-controller-manager 1.32 leader-elect=false leader-elect-renew-deadline=20s",
	"kube-controller-manager 1.32 node-cidr-mask-size=22",
	"kube-controller-manager 1.32 cluster-cidr=10.42.0.0/16,fd00:42::/56 node-cidr-mask-size-ipv4=23",
	"kube-proxy 1.31 proxy-mode=nftables",
	"kube-proxy 1.32 iptables-min-sync-period=30s",
	"kube-proxy 1.32 metrics-bind-address=0.0.0.0:10249 healthz-bind-address=::",
	"kube-proxy 1.31 nodeport-addresses=primary",
	"etcd 1.32 heartbeat-interval=1000",
	"etcd 1.34 auto-compaction-retention=1h",
	"etcd 1.32 auto-compaction-mode=periodic auto-compaction-retention=1h",
	"etcd 1.32 listen-metrics-urls=http://0.0.0.0:2381",
]

cases[trial] := {"input": _trial(trial), "want": [["error", words]]} if some trial, words in _refused_trials

cases[trial] := {"input": _trial(trial), "want": []} if some trial in _started_trials

cases["a config file may hold the other flag"] := {
	"input": _trial("kubelet 1.32 config=/etc/kubelet.yaml cpu-manager-policy=static image-gc-high-threshold=70"),
	"want": [],
}

cases["an early 1.33 still has etcd 3.5"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster_v2.prod", object.union(cluster, {"kubernetes_version": "v1.33.5+rke2r1"}))], {}),
	"want": [["error", "needs auto-compaction-mode"]],
} if {
	cluster := _trial_cluster("1.33", {"etcd-arg": ["auto-compaction-retention=1h"]})
}

cases["a bound holds for the last value"] := {"input": _trial("kubelet 1.32 hairpin-mode=veth hairpin-mode=none"), "want": []}

cases["repeats of a map add up"] := {
	"input": _trial("kubelet 1.32 cpu-manager-policy=static kube-reserved=cpu=1 kube-reserved=memory=1Gi"),
	"want": [],
}

cases["+= keeps the distribution's own modes"] := {
	"input": _trial("kube-apiserver 1.32 authorization-mode+=RBAC"),
	"want": [["error", "has RBAC twice"]],
}

test_what_cannot_be_read_is_no_fault if {
	count(bounds.faults(_bare_list("kubelet", {"eviction-soft": ["memory.available<1Gi"]}))) == 1
	hidden := {"eviction-soft": ["memory.available<1Gi"], "eviction-soft-grace-period": ["(unknown)"], "hairpin-mode": ["(sensitive:1)"]}
	bounds.faults(_bare_list("kubelet", hidden)) == set()
	bounds.faults(object.union(_bare_list("kubelet", {"eviction-soft": ["memory.available<1Gi"]}), {"complete": false})) == set()
}

test_a_later_version_may_have_new_groups if {
	list := _bare_list("kube-apiserver", {"runtime-config": ["new.k8s.io/v1=true"]})
	count(bounds.faults(list)) == 1
	bounds.faults(list) == set() with values.minor as 99
}

_bare_list(component, given) := {
	"component": component, "minor": "1.32", "table_minor": 32,
	"given": given, "effective": given, "complete": true,
}

_trial(trial) := fixture.plan([fixture.update("rancher2_cluster_v2.prod", before, after)], {}) if {
	words := split(trial, " ")
	minors := split(words[1], ">")
	config := {$"{words[0]}-arg": array.slice(words, 2, count(words))}
	kept := {key: items | some key, items in config; count(minors) == 2}
	before := object.union(_trial_cluster(minors[0], kept), {"id": "fleet-default/prod", "name": "prod"})
	after := _trial_cluster(array.reverse(minors)[0], config)
}

_trial_cluster(minor, config) := {
	"kubernetes_version": $"v{minor}.14+rke2r1",
	"rke_config": [{"machine_global_config": yaml.marshal(config)}],
}
