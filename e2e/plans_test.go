package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
)

// made is one entry in the resource_changes of a plan that a test makes up.
type made object

func change(address string, actions []string, before, after object) made {
	block := address[:strings.IndexByte(address+"[", '[')]
	steps := strings.Split(block, ".")
	return made{"address": address, "mode": "managed", "type": steps[len(steps)-2], "change": object{"actions": actions, "before": before, "after": after}}
}

func removal(address string, before object) made {
	return change(address, []string{"delete"}, before, nil)
}

// edit takes only the attributes that differ.
func edit(address string, before, edits object) made {
	after := maps.Clone(before)
	maps.Copy(after, edits)
	return change(address, []string{"update"}, before, after)
}

// masked adds one of Terraform's masks, such as after_unknown.
func (m made) masked(name string, mask object) made {
	m["change"].(object)[name] = mask
	return m
}

func madePlan(changes ...made) string {
	return string(must(json.Marshal(object{"format_version": "1.2", "terraform_version": "1.15.5", "resource_changes": changes})))
}

func rkeConfig(fields object) object {
	return object{"rke_config": []object{fields}}
}

func pool(name string, quantity int, config string, roles ...string) object {
	fields := object{"name": name, "quantity": quantity, "machine_config": []object{{"kind": "Amazonec2Config", "name": config}}}
	for _, role := range roles {
		fields[role+"_role"] = true
	}
	return fields
}

// cluster has three servers and four workers, on the machine configs NAME-control and NAME-work.
func cluster(name string) object {
	values := rkeConfig(object{"machine_pools": []object{pool("control", 3, name+"-control", "etcd", "control_plane"), pool("work", 4, name+"-work", "worker")}})
	maps.Copy(values, object{"id": "fleet-default/" + name, "name": name, "cluster_v1_id": "c-m-" + name, "kubernetes_version": "v1.32.2+rke2r1"})
	return values
}

func keyed(block, key string) string {
	return fmt.Sprintf("%s[%q]", block, key)
}
