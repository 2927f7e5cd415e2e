package component

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/cattleguard/cattleguard/internal/suggest"
)

// retiredFlags went before the first table, and old guides still have them. The nearest name would mislead:
// insecure-port=0 is not meant as secure-port=0.
var retiredFlags = map[Name][]string{
	APIServer:         {"address", "insecure-bind-address", "insecure-port", "kubelet-https", "port", "service-account-api-audiences"},
	ControllerManager: {"address", "experimental-cluster-signing-duration", "pod-eviction-timeout", "port"},
	Scheduler:         {"address", "algorithm-provider", "policy-config-file", "port"},
	Kubelet:           {"allow-privileged", "cadvisor-port", "cni-bin-dir", "cni-conf-dir", "container-runtime", "dynamic-config-dir", "network-plugin"},
}

// unknown gathers what helps to put right a name that a table lacks.
func (r *review) unknown(table Table, flag, name string) Fault {
	fault := Fault{Kind: Unknown, Flag: flag, Subject: name, Table: table}
	for _, entry := range table.history(name) {
		if entry.Last < r.TableMinor() {
			fault.Since = r.versionName(entry.Last + 1)
		} else if fault.Arrives == "" {
			fault.Arrives = r.versionName(entry.First)
		}
	}
	if table == Table(r.Component) {
		fault.IsRetired = slices.Contains(retiredFlags[r.Component], name)
		for _, other := range Names {
			if _, isTheirs := Table(other).find(name, (List{Component: other, Release: r.Release}).TableMinor()); isTheirs {
				fault.Owners = append(fault.Owners, string(other))
			}
		}
	}
	if !fault.IsRetired && fault.Since == "" && fault.Arrives == "" {
		fault.Nearest = nearest(name, table.entries(r.TableMinor()))
	}
	return fault
}

func (l List) versionName(minor int) string {
	if l.Component == Etcd {
		return "etcd 3." + strconv.Itoa(minor)
	}
	return "Kubernetes " + MinorName(minor)
}

// nearest pays no heed to case and punctuation. It is "" if more than a third of the letters differ.
func nearest(typed string, entries []Entry) string {
	names, spellings := map[string]string{}, make([]string, len(entries))
	for i, entry := range entries {
		spellings[i] = lettersOf(entry.Name)
		names[spellings[i]] = entry.Name
	}
	typed = lettersOf(typed[:min(len(typed), 200)])
	best := suggest.Nearest(typed, spellings)
	if 3*levenshtein.ComputeDistance(typed, best) > len(typed) {
		return ""
	}
	return names[best]
}

// cipherFillers are what OpenSSL's names of cipher suites leave out.
var cipherFillers = strings.NewReplacer("TLS_", "", "WITH_", "")

func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cipherFillers.Replace(name))
}
