package e2e

import (
	"strings"
	"testing"
)

// configEdit is an edit to the machine config that cluster's pool of workers uses.
func configEdit(name string, before, after object) made {
	values := object{"id": "fleet-default/" + name + "-work", "name": name + "-work", "kind": "Amazonec2Config", "amazonec2_config": []object{before}}
	return edit(keyed("rancher2_machine_config_v2.work", name), values, object{"amazonec2_config": []object{after}})
}

func keptCluster(name string) made {
	return change(keyed("rancher2_cluster_v2.all", name), []string{"no-op"}, cluster(name), cluster(name))
}

func TestTheListDoesNotDenyARebuild(t *testing.T) {
	t.Parallel()
	edited := configEdit("a", object{"ami": "ami-1", "zone": "a", "http_protocol_ipv6": "disabled"}, object{"ami": "ami-2", "zone": "b", "http_protocol_ipv6": ""})
	printed := newRepository(t).write("plan.json", madePlan(keptCluster("a"), edited)).run("check", "plan.json")
	printed.says("ami from ami-1 to ami-2 and zone from a to b")
	equal(t, "a denial", strings.Contains(printed.stdout, "No running machine"), false)
}

func TestAMarkedImageKeepsItsFindingsWords(t *testing.T) {
	t.Parallel()
	edited := configEdit("a", object{"ami": "ami-1"}, object{"ami": "CANARY"}).masked("after_sensitive", object{"amazonec2_config": []object{{"ami": true}}})
	_, got := newRepository(t).write("plan.json", madePlan(keptCluster("a"), edited)).check("plan.json")
	equal(t, "summary", got.Findings[0].Summary, "rebuilds machines: ami (sensitive)")
}

func TestARotationToSeveralImagesIsOneFinding(t *testing.T) {
	t.Parallel()
	_, got := newRepository(t).write("plan.json", fleet(2, func(name string) []made {
		return []made{keptCluster(name), configEdit(name, object{"ami": "ami-1"}, object{"ami": "ami-for-" + name})}
	})).check("plan.json")
	equal(t, "findings", len(got.Findings), 1)
	equal(t, "message", got.Findings[0].Message, "Rebuilds 8 machines of 2 clusters, because their machine configs change ami.")
}

func TestOnlyTheServerShowsThatNoPoolUsesAConfig(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", madePlan(configEdit("a", object{"ami": "ami-1"}, object{"ami": "ami-2"})))
	equal(t, "a claim", strings.Contains(r.run("check", "--offline", "plan.json").stdout, "no pool"), false)
}
