package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

const registration = "curl -fL https://r.test/system-agent-install.sh | sudo sh -s - --server https://r.test --token CANARY-token"

func replacedServer(name string, values object) made {
	values["name"] = name
	return change(keyed("hcloud_server.node", name), []string{"delete", "create"}, values, values)
}

func withEtcdNodes(t *testing.T) (*repository, *ranchertest.Server) {
	lists := ranchertest.Minimal().Add("/v3/clusters", `{"id": "c-m-prod", "name": "prod"}`)
	for i := range 3 {
		lists.Add("/v3/nodes", fmt.Sprintf(`{"id": "c-m-prod:%d", "clusterId": "c-m-prod", "nodeName": "etcd-%[1]d", "ipAddress": "10.0.0.%[1]d", "etcd": true}`, i+1))
	}
	r, server := newRepository(t), ranchertest.Start(t, lists)
	for name, value := range server.Env() {
		r.env[name] = value
	}
	return r, server
}

func TestServersOfSeveralStacksAreCountedTogether(t *testing.T) {
	t.Parallel()
	r, _ := withEtcdNodes(t)
	r.write("a/plan.json", madePlan(replacedServer("etcd-1", object{}), replacedServer("bastion", object{})))
	r.write("b/plan.json", madePlan(replacedServer("vm", object{"network": []object{{"ip": "10.0.0.2"}}})))

	_, one := r.check("a/plan.json")
	equal(t, "one stack", outcome(one), "pass warning:machines-removed")
	equal(t, "not judged", len(one.Unjudged()), 1)
	equal(t, "the node's effect", one.Changes[0].Effects[0].Effect, report.Shrinks)

	_, both := r.check("a/plan.json", "b/plan.json")
	equal(t, "both stacks", outcome(both), "fail error:cluster-role-lost")
	equal(t, "machines", both.Clusters[0].Machines, report.Machines{Added: 2, Removed: 2})
}

func TestAServerIsPlacedByAnotherStacksTokenOffline(t *testing.T) {
	t.Parallel()
	state := object{"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-m-prod", "cluster_registration_token": []object{{"token": "CANARY-token"}}}
	clusters := madePlan(change("rancher2_cluster_v2.prod", []string{"no-op"}, state, state))
	const provider = `{"configuration": {"provider_config": {"rancher2": {"name": "rancher2", "expressions": {"api_url": {"constant_value": "https://r.test"}}}}},`
	r := newRepository(t).write("clusters/plan.json", provider+clusters[1:])
	r.write("servers/plan.json", madePlan(replacedServer("a", object{"user_data": registration + " --etcd"})))
	r.run("check", "--offline", "clusters/plan.json", "servers/plan.json").exits(1).says("Breaks cluster prod").lacks("CANARY")
	r.run("input", "--offline", "servers/plan.json").exits(0).lacks("CANARY", "hcloud_server.node")
}

func TestOrdinaryServersAndBucketsNeverFailForWantOfData(t *testing.T) {
	t.Parallel()
	r, server := withEtcdNodes(t)
	r.write("plan.json", madePlan(replacedServer("web", object{}), removal("aws_s3_bucket.logs", object{"bucket": "logs"})))
	for _, args := range [][]string{{"--offline"}, {}} {
		run, got := r.check(append(args, "--strict", "plan.json")...)
		run.exits(0)
		equal(t, "unverified checks", len(got.Unverified), 0)
		equal(t, "not judged", len(got.Unjudged()), 2)
	}
	server.Override("/v3/nodes", ranchertest.Answer(http.StatusForbidden, ""))
	r.run("check", "plan.json").exits(0).says("advisory")
}

func TestADeletedBucketIsListedWithItsCluster(t *testing.T) {
	t.Parallel()
	state := rkeConfig(object{"etcd": []object{{"s3_config": []object{{"bucket": "CANARY", "endpoint": "s3.amazonaws.com"}}}}})
	state["id"], state["name"] = "fleet-default/prod", "prod"
	bucket := removal("aws_s3_bucket.etcd", object{"id": "CANARY", "bucket": "CANARY"}).masked("before_sensitive", object{"bucket": true})
	r := newRepository(t).write("plan.json", madePlan(change("rancher2_cluster_v2.prod", []string{"no-op"}, state, state), bucket))
	r.run("check", "--offline", "plan.json").exits(1).says("bucket-in-use", "Deleted aws s3 bucket aws_s3_bucket.etcd (cluster prod)").lacks("CANARY", "not judged")
}
