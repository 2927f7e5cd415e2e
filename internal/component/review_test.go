package component

import (
	"slices"
	"strings"
	"testing"
)

func listOf(version string, name Name, items ...string) List {
	list := List{Component: name, Release: ParseRelease(version)}
	for _, item := range items {
		if arg, isFlag := name.ParseArg(item); isFlag {
			list.Args = append(list.Args, arg)
		} else {
			list.Malformed = append(list.Malformed, item)
		}
	}
	return list
}

const (
	rke2 = "v1.32.2+rke2r1"
	k3s  = "v1.32.2+k3s1"
)

func TestReview(t *testing.T) {
	const fine, doubtful FaultKind = "", "doubtful"
	for _, c := range []struct {
		version   string
		component Name
		items     string
		want      FaultKind
	}{
		{rke2, Kubelet, "--max_pods=0x10", fine},
		{rke2, Kubelet, "-v=2", Malformed},
		{rke2, Kubelet, "max-pods = 2", Malformed},
		{rke2, Kubelet, "max-pods= 2", WrongType},
		{rke2, Kubelet, "max-pods", WrongType},
		{rke2, Kubelet, "max-pods=2147483648", WrongType},
		{rke2, Kubelet, "max-pods=x|max-pods=2", WrongType},
		{rke2, Kubelet, "fail-swap-on", fine},
		{rke2, Kubelet, "fail-swap-on=yes", WrongType},
		{rke2, Kubelet, "eviction-hard=memory.available=1Gi", WrongType},
		{rke2, Kubelet, "eviction-hard=memory.available<1Gi,", fine},
		{rke2, Kubelet, "kube-reserved=cpu:1", WrongType},
		{rke2, Kubelet, "address=010.0.0.1", fine},
		{rke2, Kubelet, "address=localhost", WrongType},
		{rke2, Kubelet, "register-with-taints=example.test/gpu=true:NoSchedule,spot:NoExecute", fine},
		{rke2, Kubelet, "register-with-taints=gpu=true", WrongType},
		{rke2, Kubelet, "reserved-memory=0:memory=1Gi,hugepages-1Gi=2Gi;1:memory=1G", fine},
		{rke2, Kubelet, "reserved-memory=0:memory=1GB", WrongType},
		{rke2, Kubelet, "log-file-max-size=100", fine},
		{k3s, Kubelet, "log-file-max-size=100", Unknown},
		{rke2, Kubelet, "feature-gates=kube:ImageVolume=true", Unknown},
		{rke2, Kubelet, "feature-gates=ImageVolume", WrongType},
		{rke2, Kubelet, "feature-gates=RetryGenerateName=false|feature-gates=RetryGenerateName=true", fine},
		{rke2, Kubelet, "feature-gates=OrderedNamespaceDeletion=true", fine},
		{"v1.31.2+rke2r1", Kubelet, "feature-gates=OrderedNamespaceDeletion=true", doubtful},
		{rke2, APIServer, "feature-gates=kube:ImageVolume=true", fine},
		{rke2, APIServer, "emulated-version=1.31|feature-gates=RetryGenerateName=false", doubtful},
		{"v1.35.1+rke2r1", APIServer, "feature-gates=ClusterTrustBundleProjection=true,ClusterTrustBundle=true", fine},
		{"v1.35.1+k3s1", APIServer, "feature-gates=ClusterTrustBundleProjection=true", doubtful},
		{rke2, APIServer, "service-node-port-range=30000+100", fine},
		{rke2, APIServer, "service-node-port-range=32767-30000", WrongType},
		{rke2, APIServer, "runtime-config=api/all", fine},
		{rke2, APIServer, "enable-admission-plugins=", fine},
		{rke2, APIServer, "enable-admission-plugins=Priority,", Unknown},
		{k3s, APIServer, "event_ttl=1h", doubtful},
		{rke2, ControllerManager, "controllers=*,-nodelifecycle,token-cleaner-controller", fine},
		{rke2, Proxy, "metrics-bind-address=[::]:10249", fine},
		{rke2, Proxy, "metrics-bind-address=:10249", WrongType},
		{rke2, Proxy, "enable-dsr=true", Unknown},
		{rke2, Etcd, "auto-compaction-retention=1h", fine},
		{rke2, Etcd, "auto-compaction-retention=1", WrongType},
		{rke2, Etcd, "grpc-keepalive-timeout=20s", WrongType},
		{rke2, Etcd, "heartbeat-interval=100ms|heartbeat-interval=100", fine},
		{rke2, Etcd, "cipher-suites=TLS_AES_128_GCM_SHA256", WrongType},
		{rke2, Etcd, "cipher-suites=[TLS_AES_128_GCM_SHA256]", fine},
		{rke2, Etcd, "client-cert-auth=true", fine},
		{rke2, Etcd, "cert-file=/a.crt", IgnoredKey},
		{rke2, Etcd, "snapshot_count=1", IgnoredKey},
		{rke2, Etcd, "snapshot-count+=1", IgnoredForm},
		{"v1.33.10+rke2r1", Etcd, "feature-gates=Gone=true", IgnoredKey},
		{"v1.33.11+rke2r1", Etcd, "feature-gates=Gone=true", Unknown},
		{"v1.33.11+rke2r1", Etcd, "feature-gates=CompactHashCheck=true", fine},
	} {
		faults, inDoubt := listOf(c.version, c.component, strings.Split(c.items, "|")...).Review()
		got := fine
		if len(inDoubt) > 0 {
			got = doubtful
		}
		for _, fault := range faults {
			got = fault.Kind
		}
		if got != c.want || len(faults) > 1 {
			t.Errorf("%s %s %s: got %q %+v, want %q", c.version, c.component, c.items, got, faults, c.want)
		}
	}
}

func TestNearestName(t *testing.T) {
	for item, want := range map[string]string{
		"maxPods=1": "max-pods", "colour=red": "",
		"tls-cipher-suites=ECDHE-RSA-AES128-GCM-SHA256": "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
	} {
		if faults, _ := listOf(rke2, Kubelet, item).Review(); len(faults) != 1 || faults[0].Nearest != want {
			t.Errorf("%s: got %+v, want %q", item, faults, want)
		}
	}
}

func TestEffective(t *testing.T) {
	for _, c := range []struct {
		version     string
		component   Name
		items, flag string
		want        []string
	}{
		{rke2, APIServer, "authorization-mode=Webhook", "authorization-mode", []string{"Webhook"}},
		{rke2, APIServer, "authorization-mode+=Webhook", "authorization-mode", []string{"Node,RBAC", "Webhook"}},
		{rke2, APIServer, "authorization-mode-=Webhook", "authorization-mode", []string{"Webhook", "Node,RBAC"}},
		{rke2, APIServer, "authorization-mode=RBAC|authorization-mode+=Webhook", "authorization-mode", []string{"RBAC", "Webhook"}},
		{rke2, APIServer, "enable-admission-plugins=Priority", "enable-admission-plugins", []string{"NodeRestriction", "Priority"}},
		{k3s, APIServer, "enable-admission-plugins=Priority", "enable-admission-plugins", []string{"Priority"}},
		{"v1.32.3+rke2r1", APIServer, "authorization-config=/a", "authorization-mode", []string{"Node,RBAC"}},
		{"v1.32.4+rke2r1", APIServer, "authorization-config=/a", "authorization-mode", nil},
		{"v1.31.6+rke2r1", Kubelet, "cluster-dns+=10.0.0.1", "cluster-dns", []string{"10.43.0.10", "10.0.0.1"}},
		{rke2, Kubelet, "cluster-dns+=10.0.0.1", "cluster-dns", []string{"10.0.0.1"}},
		{rke2, Etcd, "election-timeout", "election-timeout", []string{"5000"}},
	} {
		if got := listOf(c.version, c.component, strings.Split(c.items, "|")...).Effective()[c.flag]; !slices.Equal(got, c.want) {
			t.Errorf("%s %s %s: got %q, want %q", c.version, c.component, c.items, got, c.want)
		}
	}
}
