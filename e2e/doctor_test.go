package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

const day = 24 * time.Hour

var forbidden = ranchertest.Answer(http.StatusForbidden, "")

// fleetOf connects a repository to a server with that many connected clusters, and a token that lasts for 60 days.
func fleetOf(t *testing.T, clusters int) (*repository, *ranchertest.Server) {
	lists := ranchertest.Minimal().Add("/v3/users", `{"id": "u-1", "username": "reader"}`)
	for i := range clusters {
		lists.Add("/v3/clusters", fmt.Sprintf(`{"id": "c-%02d", "name": "shop-%02[1]d", "conditions": [{"type": "Connected", "status": "True"}]}`, i))
	}
	r, server := newRepository(t), ranchertest.Start(t, lists)
	maps.Copy(r.env, server.Env())
	expiresIn(server, 60*day)
	server.Override("/api/v1/namespaces/", forbidden)
	return r, server
}

func expiresIn(server *ranchertest.Server, left time.Duration) {
	server.Override("/v3/tokens/token-test", ranchertest.Answer(http.StatusOK, `{"ttl": 1, "expiresAt": "`+time.Now().Add(left).Format(time.RFC3339)+`"}`))
}

// doctor undoes the wrapping of lines.
func (r *repository) doctor(args ...string) result {
	r.t.Helper()
	got := r.run(append([]string{"doctor"}, args...)...)
	got.stdout = strings.Join(strings.Fields(got.stdout), " ")
	return got
}

func TestTheDoctorProbesAFleetWithoutListingIt(t *testing.T) {
	t.Parallel()
	r, server := fleetOf(t, 50)
	r.doctor().exits(0).lacks("Fix:", "may also read").
		says("Rancher v2.11.1", "token-test of the user reader", "in 60 days", "51 connected clusters", "on purpose", "credential-in-use", "cattleguard: ready")
	for _, request := range server.Requests() {
		if strings.Contains(request, "/k8s/") && !strings.Contains(request, "labelSelector=") {
			t.Errorf("%s is no probe", request)
		}
	}
}

func TestTheDoctorNamesTheChecksThatARoleCannotMake(t *testing.T) {
	t.Parallel()
	r, server := fleetOf(t, 2)
	server.Override("/apis/fleet.cattle.io/", ranchertest.Answer(http.StatusNotFound, ""))
	r.doctor().exits(0)

	server.Override("/k8s/clusters/c-00/apis/helm.cattle.io/", ranchertest.Answer(http.StatusNotFound, ""))
	server.Override("/k8s/clusters/c-01/apis/helm.cattle.io/", forbidden)
	r.doctor().exits(0).says("In the cluster shop-01, the token may not read the charts that RKE2 bundles", "bundled_charts = true")

	server.Override("/k8s/clusters/c-01/apis/batch/v1/cronjobs", forbidden)
	r.doctor().exits(1).says("In the cluster shop-01: cronjobs and pod_security.", "try again in a minute")

	server.Override("/apis/fleet.cattle.io/", forbidden)
	r.doctor().exits(1).says("In Rancher itself: cluster_groups and git_repos.", "fleet-target-lost", "kubectl apply -f deploy/rancher-role.yaml").
		lacks("last-admin-removed", "try again in a minute")

	r.write("policy/fleet.rego", `# METADATA
# title: Ours
# custom: {triggers: [{types: [rancher2_cluster_v2], lookups: [git_repos]}]}
package cattleguard.rules["our-fleet-rule"]

findings := set()
`)
	r.doctor("--policy", "policy").exits(1).says("which blocks the plan: our-fleet-rule.")

	blind(server)
	server.Override("/v3/clusters", ranchertest.Answer(http.StatusOK, `{"type": "collection", "data": []}`))
	r.doctor().exits(1).says("last-admin-removed", "The token sees 0 clusters")
}

func TestTheDoctorSaysWhenTheTokenExpires(t *testing.T) {
	t.Parallel()
	r, server := fleetOf(t, 0)
	expiresIn(server, 3*day)
	r.doctor().exits(1).says("in 3 days", "Make a new token")
	r.doctor("--renew-days", "2").exits(0)
	server.Override("/v3/tokens/token-test", ranchertest.Answer(http.StatusOK, `{"ttl": 0, "expiresAt": ""}`))
	r.doctor().exits(0).says("never expires")
	for _, unreadable := range []http.HandlerFunc{forbidden, ranchertest.Answer(http.StatusOK, `{}`)} {
		server.Override("/v3/tokens/token-test", unreadable)
		r.doctor().exits(0).says("When it expires could not be read").lacks("never expires")
	}
}

func TestTheDoctorIsNotReadyForWhatItCouldNotTest(t *testing.T) {
	t.Parallel()
	r, server := fleetOf(t, 2)
	server.Override("/k8s/clusters/c-00/", ranchertest.Answer(http.StatusNotImplemented, ""))
	r.doctor().exits(2).says("501", "In the cluster shop-00").lacks("may read all", "ready")

	r.env["RANCHER_TOKEN_KEY"] = "token-wrong:CANARY"
	r.doctor().exits(2).says("the token is wrong")

	server.Override("/", ranchertest.Answer(http.StatusNotFound, ""))
	r.doctor().exits(2).says("not a Rancher server")

	r.env["RANCHER_URL"], r.env["RANCHER_TOKEN_KEY"] = "", ""
	r.doctor().exits(2).says("set RANCHER_URL and RANCHER_TOKEN_KEY")
}
