package e2e

import (
	"encoding/json"
	"fmt"
	"testing"
)

// savedLookups is a snapshot of one edition, in which each lookup is whole.
func savedLookups(edition int, lookups map[string]object) string {
	lists := object{}
	for name, items := range lookups {
		lists[name] = object{"status": "ok", "items": items}
	}
	return string(must(json.Marshal(object{
		"kind": "cattleguard-snapshot", "version": 1, "edition": edition, "taken_at": "2026-01-01T00:00:00Z", "lookups": lists,
	})))
}

var fromSnapshot = []string{"--snapshot", "snapshot.json", "--snapshot-max-age", "0", "plan.json"}

// Each fingerprint is the one that the first release printed for that plan and snapshot.
func TestAdmissionWaiversOfTheFirstReleaseMatchWhereMoreIsSeenNow(t *testing.T) {
	t.Parallel()
	const (
		template = "default_pod_security_admission_configuration_template_name"
		flag     = "kube-apiserver-arg: [admission-control-config-file=/etc/rancher/rke2/config/rancher-psact.yaml]\n"
		ownFlag  = "kube-apiserver-arg: [admission-control-config-file=/etc/own.yaml]\n"
	)
	side := func(name any, config string) object {
		values := rkeConfig(object{"machine_global_config": config})
		values["id"], values["name"], values["resource_version"], values[template] = "fleet-default/eu", "eu", "7", name
		return values
	}
	onOldProvider := func(config string) object {
		values := side(nil, config)
		delete(values, template)
		return values
	}
	level := func(enforce string, exempt ...string) object {
		return object{"configuration": object{"defaults": object{"enforce": enforce}, "exemptions": object{"namespaces": exempt}}}
	}
	for name, c := range map[string]struct {
		before, after object
		fingerprint   string
	}{
		"the provider has no template":        {onOldProvider(flag), onOldProvider(""), "fp-f4ff446762f608c4"},
		"the plan missed the template":        {side(nil, flag), side(nil, ""), "fp-f4ff446762f608c4"},
		"the audit log goes as well":          {side("strict", flag+"audit-policy-file: a"), side("loose", ""), "fp-609f19bfaa334ad1"},
		"an exemption beside the CIS profile": {side("strict", flag+"profile: cis"), side("porous", "profile: cis"), "fp-83ea3460d67f30e8"},
		"the CIS profile goes as well":        {side("strict", flag+"profile: cis"), side(nil, ""), "fp-f4ff446762f608c4"},
		"a file takes over from a template":   {side("strict", flag), side(nil, ownFlag), "fp-b802c2145a73bf79"},
		"a plugin goes as well":               {side("strict", flag), side(nil, "kube-apiserver-arg: [disable-admission-plugins=NodeRestriction]"), "fp-f4ff446762f608c4"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).write("plan.json", madePlan(change("rancher2_cluster_v2.eu", []string{"update"}, c.before, c.after)))
			r.write("snapshot.json", savedLookups(0, map[string]object{
				"settings":            {},
				"admission_templates": {"strict": level("restricted"), "loose": level("baseline"), "porous": level("restricted", "payments")},
				"provisioning_clusters": {"fleet-default/eu": object{
					"metadata": object{"name": "eu", "namespace": "fleet-default", "resourceVersion": "7"},
					"spec":     object{"defaultPodSecurityAdmissionConfigurationTemplateName": "strict", "rkeConfig": object{}},
				}},
			}))
			r.write(".cattleguard.yaml", fmt.Sprintf("waivers: [{rule: admission-weakened, fingerprint: %s, reason: Planned work}]", c.fingerprint))
			_, got := r.check(fromSnapshot...)
			equal(t, "waived", len(got.Waived), 1)
		})
	}
}
