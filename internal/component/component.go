// Package component knows the flags of the Kubernetes components: which ones each version has, and
// how RKE2 and K3s pass on those of a machine setting such as kubelet-arg.
package component

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
)

// Name is a component, as its machine setting spells it.
type Name string

// The components that take flags from a machine setting.
const (
	APIServer              Name = "kube-apiserver"
	ControllerManager      Name = "kube-controller-manager"
	Scheduler              Name = "kube-scheduler"
	Kubelet                Name = "kubelet"
	Proxy                  Name = "kube-proxy"
	Etcd                   Name = "etcd"
	CloudControllerManager Name = "kube-cloud-controller-manager"
)

// Names lists them all.
var Names = []Name{APIServer, ControllerManager, Scheduler, Kubelet, Proxy, Etcd, CloudControllerManager}

// Key is the machine setting that holds the component's flags.
func (n Name) Key() string {
	return string(n) + "-arg"
}

// Release is a version of RKE2 or K3s. Minor is 32 for v1.32.2+rke2r1, and 0 if the version cannot be read.
type Release struct {
	K3s          bool
	Minor, Patch int
}

var releasePattern = regexp.MustCompile(`^v?1\.(\d{1,3})\.(\d{1,3})\b.*(k3s|rke2)`)

// ParseRelease reads a cluster's kubernetes_version.
func ParseRelease(version string) Release {
	parts := releasePattern.FindStringSubmatch(version)
	if parts == nil {
		return Release{}
	}
	return Release{K3s: parts[3] == "k3s", Minor: number(parts[1]), Patch: number(parts[2])}
}

// number is 0 for anything but digits.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Distribution is "rke2" or "k3s".
func (r Release) Distribution() string {
	if r.K3s {
		return "k3s"
	}
	return "rke2"
}

// MinorName gives "1.32" for 32, and "" for 0.
func MinorName(minor int) string {
	if minor == 0 {
		return ""
	}
	return "1." + strconv.Itoa(minor)
}

// has is true if the release has a change that came in the given patch of each minor. Every later minor has it.
func (r Release) has(firstPatches map[int]int) bool {
	if first, isListed := firstPatches[r.Minor]; isListed {
		return r.Patch >= first
	}
	return r.Minor > slices.Max(slices.Collect(maps.Keys(firstPatches)))
}
