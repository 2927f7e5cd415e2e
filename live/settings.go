//go:build live

package main

import (
	"cmp"
	"errors"
	"net/url"
	"os"
	"slices"
)

// settings come from the suite's own variables, never from RANCHER_URL, which may name a server that matters.
type settings struct {
	url, token, caCerts string
	// cluster is the id of the connected cluster that holds projects, namespaces and apps.
	cluster string
	// charts is the URL of any Helm repository that the cluster can reach.
	charts    string
	terraform string
	provider  string
}

func readSettings() (settings, error) {
	variable := func(name string) string { return os.Getenv("CATTLEGUARD_LIVE_" + name) }
	s := settings{
		url: variable("URL"), token: variable("TOKEN"), caCerts: variable("CA_CERTS"),
		cluster: cmp.Or(variable("CLUSTER"), "local"), charts: variable("CHARTS"),
		terraform: cmp.Or(variable("TERRAFORM"), "terraform"), provider: variable("PROVIDER"),
	}
	if s.url == "" || s.token == "" || s.provider == "" {
		return s, errors.New("set CATTLEGUARD_LIVE_URL, CATTLEGUARD_LIVE_TOKEN and CATTLEGUARD_LIVE_PROVIDER; see docs/live.md")
	}
	return s, nil
}

// lacks gives the first of a scenario's needs that this server does not meet.
func (s settings) lacks(needs []string) string {
	met := map[string]bool{"charts": s.charts != "", "downstream": s.cluster != "local"}
	if at := slices.IndexFunc(needs, func(need string) bool { return !met[need] }); at >= 0 {
		return needs[at]
	}
	return ""
}

// standIns gives the name that recordings use for each host.
func (s settings) standIns() map[string]string {
	names := map[string]string{}
	for address, standIn := range map[string]string{s.url: "rancher.example.test", s.charts: "charts.example.test"} {
		if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
			names[parsed.Host] = standIn
		}
	}
	return names
}
