package membership

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

type object = rancher.Object

var lists = map[string]rancher.List{
	"nodes": {Items: map[string]object{
		"a1": {"clusterId": "a", "nodeName": "node-1", "ipAddress": "10.0.0.1", "etcd": true},
		"a2": {"clusterId": "a", "nodeName": "web.a.test", "ipAddress": "10.0.0.2", "externalIpAddress": "203.0.113.2", "worker": true},
		"a3": {"clusterId": "a", "nodeName": "cloud", "ipAddress": "10.0.0.3", "providerId": "aws:///eu-west-1a/i-3"},
		"a4": {"clusterId": "a", "nodeName": "rke1", "nodePoolId": "a:np-1"},
		"b1": {"clusterId": "b", "nodeName": "node-1", "ipAddress": "10.1.0.1", "worker": true},
		"p1": {"clusterId": "p", "nodeName": "short", "annotations": object{"cluster.x-k8s.io/machine": "m", "cluster.x-k8s.io/owner-kind": "MachineSet"}},
		"p2": {"clusterId": "p", "nodeName": "prod-web-abcde-fghij"},
		"p3": {"clusterId": "p", "nodeName": "prod-web-own", "annotations": object{"cluster.x-k8s.io/machine": "custom-1"}},
	}},
	"provisioning_clusters": {Items: map[string]object{"prod": {
		"metadata": object{"name": "prod"}, "status": object{"clusterName": "p"},
		"spec": object{"rkeConfig": object{"machinePools": []any{object{"name": "web", "quantity": 2.0}}}},
	}}},
}

// server takes words such as "name=web ip=10.0.0.1".
func server(words string) *plan.Server {
	s := &plan.Server{Change: plan.Change{Action: plan.Delete}}
	for word := range strings.FieldsSeq(words) {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "name":
			s.Names = append(s.Names, value)
		case "ip":
			s.Addresses = append(s.Addresses, netip.MustParseAddr(value))
		case "id":
			s.ID = value
		case "token":
			s.Token = value
		case "deposed":
			s.Deposed = value
		case "etcd":
			s.Roles.Etcd = true
		case "stays":
			s.Action = plan.NoOp
		}
	}
	return s
}

func TestAServerIsTheNodeThatNothingSpeaksAgainst(t *testing.T) {
	for name, c := range map[string]struct {
		servers []string
		// want has the last server's cluster and machine, or its rivals.
		want string
	}{
		"a name":                            {[]string{"name=web"}, "a a2"},
		"a name in another domain":          {[]string{"name=web.b.test"}, ""},
		"a name, with another address":      {[]string{"name=web ip=10.9.9.9"}, ""},
		"a name that two clusters have":     {[]string{"name=node-1"}, "a or b"},
		"that name, with an address":        {[]string{"name=node-1 ip=10.1.0.1"}, "b b1"},
		"that name, beside a node":          {[]string{"name=web", "name=node-1"}, "a a1"},
		"that name, with a token":           {[]string{"name=node-1 token=of-b"}, "b b1"},
		"a deposed server's name":           {[]string{"name=web deposed=1"}, ""},
		"a private address":                 {[]string{"name=other ip=10.0.0.2"}, "a a2"},
		"it, with another public address":   {[]string{"ip=10.0.0.2 ip=203.0.113.9"}, ""},
		"it, with another id":               {[]string{"ip=10.0.0.3 id=i-9"}, ""},
		"it and a name, with another id":    {[]string{"name=cloud ip=10.0.0.3 id=i-9"}, ""},
		"it, where another server is surer": {[]string{"name=web ip=10.0.0.2", "ip=10.0.0.2"}, ""},
		"it, with another cluster's token":  {[]string{"ip=10.0.0.2 token=of-b"}, "b 1/"},
		"it, with a token that is not its":  {[]string{"ip=10.1.0.1 token=unknown"}, "1/ 1/"},
		"a public address":                  {[]string{"ip=10.9.9.9 ip=203.0.113.2"}, "a a2"},
		"an id":                             {[]string{"id=i-3"}, "a a3"},
		"a token that a node carries":       {[]string{"name=web token=unknown", "token=unknown etcd"}, "a a1"},
		"a token, where no node is left":    {[]string{"name=web token=unknown", "token=unknown etcd stays", "token=unknown etcd"}, "a 1/"},
		"a machine of a node pool":          {[]string{"name=rke1"}, ""},
		"a machine of a machine set":        {[]string{"name=short"}, ""},
		"a machine named for its pool":      {[]string{"name=prod-web-abcde-fghij"}, ""},
		"a custom machine beside pools":     {[]string{"name=prod-web-own"}, "p p3"},
	} {
		owner, stack := &plan.Plan{}, &plan.Plan{}
		owner.Infrastructure.Clusters = []plan.TokenOwner{{Token: "of-b", ID: "b"}}
		for _, words := range c.servers {
			stack.Infrastructure.Servers = append(stack.Infrastructure.Servers, server(words))
		}
		last := Of([]*plan.Plan{owner, stack}, lists)[len(c.servers)-1]
		got := strings.Join(last.Rivals, " or ")
		if last.Cluster != nil {
			got = last.Cluster.Key + " " + last.Machine.Key
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
