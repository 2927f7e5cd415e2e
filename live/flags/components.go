//go:build live && linux

package main

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// component tells how to start a program much as RKE2 does, and how to see that it got past its checks.
type component struct {
	flags string // a drawn flag replaces one of the same name
	// The sign of life is a line of its log, or a request to the stand-in API server.
	upLine, upRequest *regexp.Regexp
	// Right after that sign it needs the machine's kernel, and so it ends whatever its flags are.
	endsInSandbox bool
}

const delegated = `kubeconfig=kubeconfig authentication-kubeconfig=kubeconfig authorization-kubeconfig=kubeconfig
	bind-address=127.0.0.1 tls-cert-file=tls.crt tls-private-key-file=tls.key profiling=false `

var components = map[string]component{
	"kube-apiserver": {
		flags: `advertise-address=192.0.2.1 bind-address=127.0.0.1 secure-port=6443 allow-privileged=true anonymous-auth=false profiling=false
			authorization-mode=Node,RBAC enable-admission-plugins=NodeRestriction enable-bootstrap-token-auth=true
			etcd-servers=http://127.0.0.1:2379 storage-backend=etcd3 encryption-provider-config=encryption.yaml
			encryption-provider-config-automatic-reload=true tls-cert-file=tls.crt tls-private-key-file=tls.key client-ca-file=tls.crt
			service-account-issuer=https://kubernetes.default.svc.cluster.local api-audiences=https://kubernetes.default.svc.cluster.local,rke2
			service-account-key-file=tls.key service-account-signing-key-file=tls.key
			service-cluster-ip-range=10.43.0.0/16 service-node-port-range=30000-32767`,
		upLine: regexp.MustCompile(`Serving securely on`),
	},
	"kube-controller-manager": {
		flags: delegated + `allocate-node-cidrs=true cluster-cidr=10.42.0.0/16 service-cluster-ip-range=10.43.0.0/16 configure-cloud-routes=false
			controllers=*,tokencleaner flex-volume-plugin-dir=/var/lib/plugins root-ca-file=tls.crt service-account-private-key-file=tls.key
			cluster-signing-kubelet-client-cert-file=tls.crt cluster-signing-kubelet-client-key-file=tls.key`,
		// It starts its shared informers once it has built every controller.
		upRequest: regexp.MustCompile(`/replicasets$`),
	},
	"kube-scheduler": {flags: delegated, upRequest: regexp.MustCompile(`/leases/`)},
	"kubelet": {
		flags: `kubeconfig=kubeconfig container-runtime-endpoint=unix:///run/trial/runtime.sock anonymous-auth=false authentication-token-webhook=true
			authorization-mode=Webhook client-ca-file=tls.crt tls-cert-file=tls.crt tls-private-key-file=tls.key fail-swap-on=false
			address=127.0.0.1 read-only-port=0 cloud-provider=external volume-plugin-dir=/var/lib/plugins
			eviction-hard=imagefs.available<5%,nodefs.available<5% eviction-minimum-reclaim=imagefs.available=10%,nodefs.available=10%`,
		upLine:        regexp.MustCompile(`Started kubelet`),
		endsInSandbox: true,
	},
	"kube-proxy": {
		flags: `kubeconfig=kubeconfig proxy-mode=iptables cluster-cidr=10.42.0.0/16 healthz-bind-address=127.0.0.1
			conntrack-max-per-core=0 conntrack-tcp-timeout-established=0s conntrack-tcp-timeout-close-wait=0s`,
		upRequest:     regexp.MustCompile(`/nodes`),
		endsInSandbox: true,
	},
	"etcd": {
		flags: `name=trial data-dir=/var/lib/etcd heartbeat-interval=500 election-timeout=5000 snapshot-count=10000 logger=zap
			listen-client-urls=http://127.0.0.1:2379 advertise-client-urls=http://127.0.0.1:2379 listen-peer-urls=http://127.0.0.1:2380
			initial-advertise-peer-urls=http://127.0.0.1:2380 initial-cluster=trial=http://127.0.0.1:2380`,
		upLine: regexp.MustCompile(`now serving peer/client/metrics`),
	},
}

var noElection = regexp.MustCompile(`^leader-elect=(?i:false|f|0)$`)

func componentFor(name string, drawn []string) component {
	c := components[name]
	if name == "kube-scheduler" && slices.ContainsFunc(drawn, noElection.MatchString) {
		// It asks for no lease then, and listing the nodes is its last step.
		c.upRequest = regexp.MustCompile(`/nodes$`)
	}
	return c
}

// RKE2 leaves out its own flag when it is given the file.
var replacedByFile = map[string]string{"authorization-config": "authorization-mode", "authentication-config": "anonymous-auth"}

func (c component) arguments(name string, drawn []string) ([]string, error) {
	flags := slices.DeleteFunc(strings.Fields(c.flags), func(own string) bool {
		flag, _, _ := strings.Cut(own, "=")
		return slices.ContainsFunc(drawn, func(other string) bool {
			otherFlag, _, _ := strings.Cut(other, "=")
			return otherFlag == flag || replacedByFile[otherFlag] == flag
		})
	})
	flags = append(flags, drawn...)
	if name == "etcd" {
		return []string{"--config-file=etcd.yaml"}, writeEtcdConfig(flags)
	}
	for i := range flags {
		flags[i] = "--" + flags[i]
	}
	return flags, nil
}

// writeEtcdConfig follows RKE2 and K3s, which give etcd a file and guess each value's type from its text.
func writeEtcdConfig(flags []string) error {
	settings := map[string]any{}
	for _, flag := range flags {
		if key, text, ok := strings.Cut(flag, "="); ok {
			settings[key] = guessType(key, text)
		}
	}
	content, err := yaml.Marshal(settings)
	if err != nil {
		return err
	}
	return os.WriteFile(trialFolder+"/etcd.yaml", content, 0o600)
}

var aboutTime = regexp.MustCompile(`time|duration|interval|retention`)

func guessType(key, text string) any {
	if number, err := strconv.Atoi(text); err == nil {
		return number
	}
	if duration, err := time.ParseDuration(text); err == nil && aboutTime.MatchString(key) {
		return duration
	}
	if list := []string(nil); yaml.Unmarshal([]byte(text), &list) == nil {
		return list
	}
	if word := strings.ToLower(text); word == "true" || word == "false" {
		return word == "true"
	}
	return text
}
