// Package draw makes the trials of the flag generator from a seed, and names their outcomes.
package draw

import (
	"fmt"
	"slices"
	"strings"
)

// Components are the programs that take a list of flags from a cluster's configuration.
var Components = []string{"kube-apiserver", "kubelet", "kube-controller-manager", "kube-scheduler", "kube-proxy", "etcd"}

// Trial adds flags to a component or, if From and To differ, keeps them through an upgrade.
type Trial struct {
	Component string
	From, To  string // minor versions, such as 1.32
	Flags     []string
}

// Upgrade tells whether the flags are there already, and only the version changes.
func (t Trial) Upgrade() bool { return t.From != t.To }

func (t Trial) String() string {
	version := t.To
	if t.Upgrade() {
		version = t.From + ">" + t.To
	}
	return strings.Join(append([]string{t.Component, version}, t.Flags...), " ")
}

// Parse reads a trial as String writes it.
func Parse(line string) (Trial, error) {
	words := strings.Fields(line)
	if len(words) < 2 || !slices.Contains(Components, words[0]) {
		return Trial{}, fmt.Errorf("%q is not a component, a version and flags", line)
	}
	from, to, upgrade := strings.Cut(words[1], ">")
	if !upgrade {
		to = from
	}
	return Trial{Component: words[0], From: from, To: to, Flags: words[2:]}, nil
}
