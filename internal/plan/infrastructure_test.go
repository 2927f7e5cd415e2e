package plan

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/secret"
)

type values = map[string]any

func resourceAt(address, action string, before values) values {
	parsed, _ := ParseAddress(address)
	change := values{"actions": strings.Fields(action), "before": before}
	if action != "delete" {
		change["after"] = before
	}
	return values{"address": address, "mode": "managed", "type": parsed.Type, "change": change}
}

func clusterAt(address, id, token string) values {
	return resourceAt(address, "no-op", values{"cluster_v1_id": id, "cluster_registration_token": []values{{"token": token}}})
}

func blockOf(name string, fields values) values {
	parsed, _ := ParseAddress(name)
	fields["mode"], fields["type"], fields["name"] = map[bool]string{true: "data", false: "managed"}[parsed.Data], parsed.Type, parsed.Name
	return fields
}

func refersTo(attribute string, references ...string) values {
	return values{attribute: values{"references": references}}
}

func infrastructureOf(t *testing.T, sections values) Infrastructure {
	t.Helper()
	sections["format_version"] = "1.2"
	text, err := json.Marshal(sections)
	if err != nil {
		t.Fatal(err)
	}
	var found [2]Infrastructure
	vault := secret.NewVault()
	for i, allTypes := range []bool{false, true} {
		plans, err := Read(strings.NewReader(string(text)), Options{Vault: vault, AllTypes: allTypes})
		if err != nil {
			t.Fatal(err)
		}
		found[i] = plans[0].Infrastructure
	}
	if streamed, kept := placesOf(found[0]), placesOf(found[1]); streamed != kept {
		t.Errorf("got %q, but %q where every type is kept", streamed, kept)
	}
	return found[0]
}

// placesOf reads "a=c-1 b=c-1+etcd c=", from each server's block name, the id of its token's cluster, and whether it has etcd.
func placesOf(found Infrastructure) string {
	var places []string
	for _, s := range found.Servers {
		place := s.Block[strings.LastIndexByte(s.Block, '.')+1:] + "="
		for _, owner := range found.Clusters {
			if owner.Token == s.Token {
				place += owner.ID
			}
		}
		if s.Roles.Etcd {
			place += "+etcd"
		}
		places = append(places, place)
	}
	return strings.Join(places, " ")
}

func TestServersAreRegisteredByValuesAndByReferences(t *testing.T) {
	const token = "rancher2_cluster_v2.a.cluster_registration_token[0].node_command"
	const hash = "2fd4e1c67a2d28fced849ee1bb76e7391b93eb12"
	script := joinCommand + " --etcd"
	hashed := resourceAt("aws_instance.vm", "delete create", values{"id": "i-1", "user_data": hash})
	provisioner := func(reference string) []values { return []values{{"expressions": refersTo("inline", reference)}} }
	for name, c := range map[string]struct {
		changes, blocks []values
		want            string
	}{
		"gzipped data, also of a server that stays": {changes: []values{
			resourceAt("vsphere_virtual_machine.old", "delete", values{"extra_config": values{"guestinfo.userdata": inBase64(gzipped(script))}}),
			resourceAt("aws_instance.stays", "no-op", values{"user_data_base64": inBase64(gzipped(script))}),
			resourceAt("aws_instance.bastion", "update", values{"user_data": "apt upgrade"}),
		}, want: "old=c-1+etcd stays=c-1+etcd"},
		"a cloud-init disk": {changes: []values{
			resourceAt("libvirt_cloudinit_disk.init", "no-op", values{"id": "/init.iso;1", "user_data": script}),
			resourceAt("libvirt_domain.vm", "delete", values{"cloudinit": "/init.iso;1"}),
			resourceAt("libvirt_domain.other", "delete", values{"cloudinit": "/other.iso;2"}),
		}, want: "vm=c-1+etcd other="},
		"a runner that holds the server's id": {changes: []values{
			hashed, resourceAt("terraform_data.join", "delete create", values{"input": script, "triggers_replace": []string{"i-1"}}),
		}, want: "vm=c-1+etcd"},
		"a runner that holds two servers' ids": {changes: []values{
			hashed, resourceAt("aws_instance.bastion", "delete", values{"id": "i-2"}),
			resourceAt("terraform_data.join", "no-op", values{"input": script, "triggers_replace": []string{"i-1", "i-2"}}),
		}, want: "vm= bastion="},
		"a runner alone": {changes: []values{resourceAt("terraform_data.join", "delete create", values{"input": script})}},
		"a hash, by way of a data source": {[]values{hashed}, []values{
			blockOf("aws_instance.vm", values{"expressions": refersTo("user_data", "data.cloudinit_config.node.rendered")}),
			blockOf("data.cloudinit_config.node", values{"expressions": values{"part": []values{refersTo("content", token)}}}),
		}, "vm=c-1"},
		"a provisioner": {[]values{hashed}, []values{blockOf("aws_instance.vm", values{"provisioners": provisioner(token)})}, "vm=c-1"},
		"a provisioner that imports the cluster": {[]values{hashed}, []values{
			blockOf("aws_instance.vm", values{"provisioners": provisioner("rancher2_cluster_v2.a.cluster_registration_token[0].command")}),
		}, "vm="},
		"a runner's provisioner": {[]values{hashed}, []values{
			blockOf("null_resource.join", values{"provisioners": provisioner(token), "expressions": refersTo("triggers", "aws_instance.vm.id")}),
		}, "vm=c-1"},
		"data that refers to a node": {[]values{hashed}, []values{
			blockOf("aws_instance.vm", values{"expressions": refersTo("user_data", "aws_instance.node.private_ip")}),
			blockOf("aws_instance.node", values{"expressions": refersTo("user_data", token)}),
		}, "vm="},
		"data that is only now to have the command": {
			[]values{resourceAt("aws_instance.vm", "delete create", values{"user_data": "apt upgrade"})},
			[]values{blockOf("aws_instance.vm", values{"expressions": refersTo("user_data", token)})}, "vm=",
		},
	} {
		found := infrastructureOf(t, values{
			"resource_changes": append(c.changes, clusterAt("rancher2_cluster_v2.a", "c-1", "CANARY-token")),
			"configuration":    values{"root_module": values{"resources": c.blocks}},
		})
		if got := placesOf(found); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAReferenceLeadsToTheClusterOfTheServersOwnModule(t *testing.T) {
	inner := values{
		"expressions": refersTo("join", "rancher2_cluster_v2.this.cluster_registration_token[0].token"),
		"module":      values{"resources": []values{blockOf("hcloud_server.vm", values{"expressions": refersTo("user_data", "var.join")})}},
	}
	found := infrastructureOf(t, values{
		"resource_changes": []values{
			clusterAt(`module.site["a"].rancher2_cluster_v2.this`, "c-a", "CANARY-a"), clusterAt(`module.site["b"].rancher2_cluster_v2.this`, "c-b", "CANARY-b"),
			resourceAt(`module.site["b"].module.nodes.hcloud_server.vm[0]`, "delete", values{"user_data": "L9ThxnotKPzthJ7hu3bnORuT6xI="}),
		},
		"configuration": values{"root_module": values{"module_calls": values{"site": values{"module": values{"module_calls": values{"nodes": inner}}}}}},
	})
	if got := placesOf(found); got != "vm=c-b" {
		t.Errorf("got %q", got)
	}
}

func TestADataSourceOwnsAToken(t *testing.T) {
	source := values{"address": "data.rancher2_cluster_v2.a", "mode": "data", "type": "rancher2_cluster_v2", "values": values{
		"name": "prod", "cluster_v1_id": "c-1", "cluster_registration_token": []values{{"token": "CANARY-token"}},
	}}
	found := infrastructureOf(t, values{
		"resource_changes": []values{resourceAt("aws_instance.vm", "delete", values{"user_data": joinCommand})},
		"prior_state":      values{"values": values{"root_module": values{"resources": []values{source}}}},
	})
	if got := placesOf(found); got != "vm=c-1" || found.Clusters[0].Name != "prod" || !secret.IsDigest(found.Clusters[0].Token) {
		t.Errorf("got %q and %+v", got, found.Clusters)
	}
}

func TestNamesAndAddressesAreRead(t *testing.T) {
	marked := resourceAt("aws_instance.vm", "delete", values{"tags": values{"Name": "Web"}, "private_dns": "ip-10-0-0-5.ec2.internal", "private_ip": "10.0.0.5"})
	marked["change"].(values)["before_sensitive"] = values{"tags": values{"Name": true}}
	found := infrastructureOf(t, values{"resource_changes": []values{
		marked,
		resourceAt("proxmox_vm_qemu.vm", "delete", values{"name": "web", "ipconfig0": "ip=10.0.0.6/24,gw=10.0.0.1"}),
		resourceAt("proxmox_virtual_environment_vm.vm", "delete", values{"name": 5, "ipv4_addresses": [][]string{{"127.0.0.1"}, {"10.0.0.7"}}}),
	}})
	for i, want := range []string{"[web ip-10-0-0-5.ec2.internal] [10.0.0.5] true", "[web] [10.0.0.6] false", "[] [10.0.0.7] false"} {
		if s := found.Servers[i]; fmt.Sprint(s.Names, s.Addresses, s.NameMarked) != want {
			t.Errorf("%s: got %v %v %v, want %s", s.Address, s.Names, s.Addresses, s.NameMarked, want)
		}
	}
}

func TestOnlySoManyServersAreHeld(t *testing.T) {
	large := values{"description": strings.Repeat("a", maxHeldBytes/2)}
	found := infrastructureOf(t, values{"resource_changes": []values{resourceAt("aws_instance.a", "no-op", large), resourceAt("aws_instance.b", "no-op", values{})}})
	if !found.Incomplete || len(found.Servers) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestOnlyDestroyedBucketsAreRead(t *testing.T) {
	found := infrastructureOf(t, values{
		"resource_changes": []values{
			resourceAt("aws_s3_bucket.a", "delete create", values{"bucket": "a"}),
			resourceAt("google_storage_bucket.b", "delete", values{"name": "b"}),
			resourceAt("aws_s3_bucket.c", "update", values{"bucket": "c"}),
			resourceAt("aws_s3_bucket.d", "forget", values{"bucket": "d"}),
		},
		"configuration": values{"provider_config": values{"aws": values{"name": "aws", "expressions": values{"endpoints": []values{{}}}}}},
	})
	var got []string
	for _, b := range found.Buckets {
		got = append(got, fmt.Sprintln(b.Name, b.Service, b.KeepsName, b.Redirected))
	}
	if strings.Join(got, "") != "a AWS true true\nb Google false false\n" {
		t.Errorf("got %q", got)
	}
}
