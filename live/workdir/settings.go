package workdir

import (
	"cmp"
	"errors"
	"os"
)

// Settings come from the suite's own variables, never from RANCHER_URL, which may name a server that matters.
type Settings struct {
	URL, Token, CACerts string
	// Cluster is the id of the connected cluster that holds projects, namespaces and apps.
	Cluster string
	// Charts is the URL of any Helm repository that the cluster can reach.
	Charts    string
	Terraform string
	Provider  string
}

// ReadSettings reads the CATTLEGUARD_LIVE_ variables.
func ReadSettings() (Settings, error) {
	variable := func(name string) string { return os.Getenv("CATTLEGUARD_LIVE_" + name) }
	s := Settings{
		URL: variable("URL"), Token: variable("TOKEN"), CACerts: variable("CA_CERTS"),
		Cluster: cmp.Or(variable("CLUSTER"), "local"), Charts: variable("CHARTS"),
		Terraform: cmp.Or(variable("TERRAFORM"), "terraform"), Provider: variable("PROVIDER"),
	}
	if s.URL == "" || s.Token == "" || s.Provider == "" {
		return s, errors.New("set CATTLEGUARD_LIVE_URL, CATTLEGUARD_LIVE_TOKEN and CATTLEGUARD_LIVE_PROVIDER; see docs/contributing/live.md")
	}
	return s, nil
}
