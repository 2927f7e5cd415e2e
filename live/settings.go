//go:build live

package main

import (
	"net/url"
	"slices"
)

// lacks gives the first of a scenario's needs that this server does not meet.
func (l *lab) lacks(needs []string) string {
	met := map[string]bool{"charts": l.Charts != "", "downstream": l.Cluster != "local"}
	if at := slices.IndexFunc(needs, func(need string) bool { return !met[need] }); at >= 0 {
		return needs[at]
	}
	return ""
}

// standIns gives the name that recordings use for each host.
func (l *lab) standIns() map[string]string {
	names := map[string]string{}
	for address, standIn := range map[string]string{l.URL: "rancher.example.test", l.Charts: "charts.example.test"} {
		if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
			names[parsed.Host] = standIn
		}
	}
	return names
}
