package everytype

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

// tableCase is one change. With no before it is a creation, and with no edits a deletion.
type tableCase struct {
	name, resourceType string
	before, edits      object
	// unjudged is the attribute that must not pass for harmless. With none, all of the change must be judged.
	unjudged string
}

// weakens stands in a case for the attribute, where a rule judges the value.
const weakens = "weakens"

func with(values, edits object) object {
	merged := object{}
	maps.Copy(merged, values)
	maps.Copy(merged, edits)
	return merged
}

func registryLogin(address, password string) object {
	return object{"registries": []object{{"address": address, "username": "ci", "password": password}}}
}

func setting(name, value string) object {
	return object{"name": name, "value": value}
}

func tableCases() []tableCase {
	inProject := func(name string, values object) object {
		return with(object{"name": name, "project_id": "c-home:home", "namespace_id": "home"}, values)
	}
	data := object{"data": object{"user": "b2xk", "password": "b2xk"}}
	login := registryLogin("registry.example.test", "old-Password")
	sync := object{"cluster_id": "c-home", "synced": false, "state_confirm": 1}
	repository := object{"cluster_id": "c-home", "name": "charts", "url": "https://charts.example.test", "insecure": false}
	driver := object{"name": "cloud", "active": true, "builtin": false, "url": "https://old.example.test"}
	github := object{"id": "github", "enabled": true, "access_mode": "required", "allowed_principal_ids": []string{"github_org://1"}}
	return []tableCase{
		{"a new secret", "secret", nil, inProject("a", data), ""},
		{"a secret rotated", "secret", inProject("b", data), object{"data": object{"user": "b2xk", "password": "bmV3"}}, ""},
		{"a secret loses a key", "secret", inProject("c", data), object{"data": object{"user": "b2xk"}}, "data.password"},
		{"a new registry login", "registry", nil, inProject("d", login), ""},
		{"a registry login rotated", "registry", inProject("e", login), registryLogin("registry.example.test", "new-Password"), ""},
		{"a registry swapped", "registry", inProject("f", login), registryLogin("other.example.test", "old-Password"), "registries.address"},
		{"a new certificate", "certificate", nil, inProject("g", object{"certs": "Y2VydA==", "key": "a2V5"}), "certs"},
		{"a new wait", "cluster_sync", nil, sync, ""},
		{"a wait repeated", "cluster_sync", sync, object{"synced": true, "state_confirm": 2}, ""},
		{"a wait deleted", "cluster_sync", sync, nil, ""},
		{"a feature set to false", "feature", nil, object{"name": "home", "value": false}, report.Everything},
		{"a feature deleted", "feature", object{"name": "other", "value": true}, nil, ""},
		{"a new driver", "node_driver", nil, driver, report.Everything},
		{"another program for a driver", "cluster_driver", driver, object{"url": "https://new.example.test"}, "url"},
		{"a new login provider", "auth_config_okta", nil, object{"enabled": false}, report.Everything},
		{"others let in", "auth_config_github", github, object{"allowed_principal_ids": []string{"github_org://2"}}, "allowed_principal_ids"},
		{"a new repository", "catalog_v2", nil, repository, ""},
		{"a new repository without TLS checks", "catalog_v2", nil, with(repository, object{"name": "h", "insecure": true}), weakens},
		{"a repository refreshed less often", "catalog_v2", with(repository, object{"name": "home"}), object{"refresh_interval": 7200}, ""},
		{"tokens last a week", "setting", nil, setting("kubeconfig-default-token-ttl-minutes", "10080"), ""},
		{"tokens never expire", "setting", nil, setting("auth-token-max-ttl-minutes", "0"), weakens},
		{"short passwords", "setting", nil, setting("password-min-length", "4"), weakens},
	}
}

func (c tableCase) change() object {
	switch {
	case c.before == nil:
		return object{"actions": []string{"create"}, "after": c.edits}
	case c.edits == nil:
		return object{"actions": []string{"delete"}, "before": c.before}
	}
	return object{"actions": []string{"update"}, "before": c.before, "after": with(c.before, c.edits)}
}

func TestTablesJudgeOnlyWhatIsHarmless(t *testing.T) {
	cases := map[string]tableCase{}
	var changes []object
	for i, c := range tableCases() {
		address := fmt.Sprintf("rancher2_%s.case%d", c.resourceType, i)
		cases[address] = c
		changes = append(changes, entryOf(address, "change", c.change()))
	}
	plan := encodePlan(t, object{"resource_changes": changes})
	server := ranchertest.Start(t, liveStateOf(nil))
	loaded, err := report.Load(bytes.NewReader(check(t, plan, []string{"json"}, server.Env())["json"]))
	if err != nil || len(loaded.Changes) != len(cases) {
		t.Fatalf("the report is not whole: %v %+v", err, loaded)
	}
	for _, change := range loaded.Changes {
		switch c := cases[change.Address]; {
		case c.unjudged == weakens:
			if len(change.Effects) == 0 || change.Effects[0].Effect != weakens {
				t.Errorf("%s is not said to weaken: %+v", c.name, change)
			}
		case c.unjudged == "" && (len(change.Unjudged) > 0 || len(change.Effects) == 0 || change.Effects[0].Effect != report.None):
			t.Errorf("%s is not called harmless: %+v", c.name, change)
		case c.unjudged != "" && (!slices.Contains(change.Unjudged, c.unjudged) || slices.Contains(change.Unchecked, c.unjudged)):
			t.Errorf("%s: %s is not left unjudged: %+v", c.name, c.unjudged, change)
		}
	}
}
