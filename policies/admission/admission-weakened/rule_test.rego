package cattleguard.rules["admission-weakened_test"]

import data.cattleguard.lib.fixture

_name := "default_pod_security_admission_configuration_template_name"

_settings(level, exempt) := {"defaults": {"enforce": level}, "exemptions": {"namespaces": exempt}}

_templates := {
	"strict": {"configuration": _settings("restricted", [])},
	"porous": {"configuration": _settings("restricted", ["payments"])},
	"loose": {"configuration": _settings("baseline", [])},
}

_v2(before, edits) := fixture.update(
	"rancher2_cluster_v2.prod",
	object.union({"id": "fleet-default/prod", "name": "prod", _name: null, "rke_config": [{}]}, before),
	edits,
)

_live_v2(spec) := {"admission_templates": _templates, "provisioning_clusters": {"fleet-default/prod": {"spec": spec}}}

_on(template) := {"defaultPodSecurityAdmissionConfigurationTemplateName": template}

_flag(file) := {"rke_config": [{"machine_global_config": $"kube-apiserver-arg:\n- admission-control-config-file={file}"}]}

_config(document) := {"rke_config": [{"machine_global_config": document}]}

_rke1(before, after) := fixture.update(
	"rancher2_cluster.prod",
	{"id": "c-1", "name": "prod", "rke_config": [{"services": [{"kube_api": [before]}]}]},
	{"rke_config": [{"services": [{"kube_api": [after]}]}]},
)

_plugin(name, configuration) := {"admission_configuration": [{"plugins": [{"name": name, "configuration": configuration}]}]}

_inline(level) := _plugin("PodSecurity", yaml.marshal(_settings(level, [])))

_spec(api) := {"rancherKubernetesEngineConfig": {"services": {"kubeApi": api}}}

_live_plugin := {"admissionConfiguration": {"plugins": [{"name": "PodSecurity", "configuration": _settings("restricted", [])}]}}

_live_rke1(cluster) := {"admission_templates": _templates, "clusters": {"c-1": cluster}}

_move := fixture.update(
	"rancher2_cluster.prod",
	{"id": "c-1", "name": "prod", "cluster_template_revision_id": "ctr-a"},
	{"cluster_template_revision_id": "ctr-b"},
)

_revisions(old, new) := object.union(
	_live_rke1({"clusterTemplateRevisionId": "ctr-a"}),
	{"revisions": {"ctr-a": {"clusterConfig": old}, "ctr-b": {"clusterConfig": new}}},
)

_psp(old, new) := fixture.update(
	"rancher2_project.a",
	{"name": "a", "pod_security_policy_template_id": old},
	{"pod_security_policy_template_id": new},
)

_new_template := fixture.create(
	"rancher2_pod_security_admission_configuration_template.n",
	{"name": "new", "defaults": [{"enforce": "baseline"}]},
)

cases["a template chosen in the UI is cleared"] := {
	"input": fixture.plan([_v2({}, {"labels": {"a": "b"}})], _live_v2(_on("strict"))),
	"want": [["error", "from restricted (template strict)", "outside Terraform", "_name = \"strict\""]],
}

cases["the template is removed, offline"] := {
	"input": fixture.plan([_v2({_name: "strict"}, {_name: null})], {}),
	"want": [["error", "template strict is removed"]],
	"unverified": "offline",
}

cases["the template is weaker"] := {
	"input": fixture.plan([_v2({_name: "strict"}, {_name: "loose"})], _live_v2(_on("strict"))),
	"want": [["error", "to baseline"]],
}

cases["the template is new in this plan, and weaker"] := {
	"input": fixture.plan([_v2({_name: "strict"}, {_name: "new"}), _new_template], _live_v2(_on("strict"))),
	"want": [["error", "to baseline (template new)"]],
}

cases["the template exempts more"] := {
	"input": fixture.plan([_v2({_name: "strict"}, {_name: "porous"})], _live_v2(_on("strict"))),
	"want": [["warning", "namespace payments", "Pod Security exempts namespace payments"]],
}

cases["the template is stronger"] := {
	"input": fixture.plan([_v2({_name: "loose"}, {_name: "strict"})], _live_v2(_on("loose"))),
	"want": [],
}

cases["the template is unknown"] := {
	"input": fixture.plan([_v2({_name: "strict"}, {_name: "(unknown)"})], _live_v2(_on("strict"))),
	"want": [],
	"unverified": "unknown",
}

cases["the template was already cleared in the UI"] := {
	"input": fixture.plan([_v2({_name: "strict"}, {_name: null})], _live_v2({})),
	"want": [],
}

cases["the webhook puts its flag back"] := {
	"input": fixture.plan(
		[_v2(object.union(_flag("/etc/rancher-psact.yaml"), {_name: "strict"}), _config(null))],
		_live_v2(_on("strict")),
	),
	"want": [],
}

cases["its own flag goes"] := {
	"input": fixture.plan([_v2(_flag("/etc/own.yaml"), _config("cni: calico"))], {}),
	"want": [["error", "/etc/own.yaml"]],
	"unverified": "offline",
}

cases["its own flag names another file"] := {
	"input": fixture.plan([_v2(_flag("/etc/own.yaml"), _flag("/etc/new.yaml"))], {}),
	"want": [["warning", "/etc/new.yaml"]],
	"unverified": "unreadable",
}

cases["a template overrides its own flag"] := {
	"input": fixture.plan([_v2(_flag("/etc/own.yaml"), {_name: "rancher-restricted"})], {}),
	"want": [["warning", "takes over"]],
	"unverified": "offline",
}

cases["the settings are malformed"] := {
	"input": fixture.plan([_v2(_flag("/etc/own.yaml"), _config("a: [b"))], {}),
	"want": [],
	"unverified": "unreadable",
}

cases["the inline level is lowered"] := {
	"input": fixture.plan([_rke1(_inline("restricted"), _inline("baseline"))], _live_rke1(_spec(_live_plugin))),
	"want": [["error", "from restricted to baseline"]],
}

cases["the inline level is raised"] := {
	"input": fixture.plan([_rke1(_inline("baseline"), _inline("restricted"))], {}),
	"want": [],
	"unverified": "offline",
}

cases["the inline settings are malformed"] := {
	"input": fixture.plan(
		[_rke1(_inline("restricted"), _plugin("PodSecurity", "a: [b"))],
		_live_rke1(_spec(_live_plugin)),
	),
	"want": [],
	"unverified": "unreadable",
}

cases["the live template brings the plugin back"] := {
	"input": fixture.plan(
		[_rke1(_inline("restricted"), {"admission_configuration": []})],
		_live_rke1(object.union(_spec(_live_plugin), _on("strict"))),
	),
	"want": [],
}

cases["another plugin goes"] := {
	"input": fixture.plan([_rke1(_plugin("ImagePolicyWebhook", "a: b"), {})], {}),
	"want": [["error", "ImagePolicyWebhook"]],
	"unverified": "offline",
}

cases["an old provider drops its map of plugins"] := {
	"input": fixture.plan([_rke1({"admission_configuration": {"plugins": "- name: AlwaysDeny"}}, {})], {}),
	"want": [["error", "AlwaysDeny"]],
	"unverified": "offline",
}

cases["an audit log enabled since the plan goes"] := {
	"input": fixture.plan([_rke1({}, {"image": "new"})], _live_rke1(_spec({"auditLog": {"enabled": true}}))),
	"want": [["error", "the audit log"]],
}

cases["PodSecurityPolicy is switched off"] := {
	"input": fixture.plan([_rke1({"pod_security_policy": true}, {"pod_security_policy": false})], {}),
	"want": [["error", "PodSecurityPolicy"]],
	"unverified": "offline",
}

cases["the new revision names a weaker template"] := {
	"input": fixture.plan([_move], _revisions(_on("strict"), _on("loose"))),
	"want": [["error", "to baseline"]],
}

cases["the new revision has the same by other means"] := {
	"input": fixture.plan([_move], _revisions(_spec(_live_plugin), _on("strict"))),
	"want": [],
}

cases["a project drops its PodSecurityPolicy"] := {
	"input": fixture.plan([_psp("restricted", "unrestricted")], {}),
	"want": [["error", "project a"]],
}

cases["a project swaps custom policies"] := {
	"input": fixture.plan([_psp("one", "two")], {}),
	"want": [],
	"unverified": "unreadable",
}

_rke_config(global, selectors) := {"rke_config": [{"machine_global_config": yaml.marshal(global), "machine_selector_config": selectors}]}

_selector(config, labels) := {"config": yaml.marshal(config), "machine_label_selector": [{"match_labels": labels}]}

_reconfigured(cluster, before, after) := fixture.plan(
	[_v2(object.union_n([cluster, before, {"resource_version": "7"}]), after)],
	{
		"provisioning_clusters": {"fleet-default/prod": {
			"metadata": {"resourceVersion": "7"},
			"spec": {"defaultPodSecurityAdmissionConfigurationTemplateName": object.get(cluster, _name, "")},
		}},
		"admission_templates": {},
	},
)

_global(before, after) := _reconfigured({}, _rke_config(before, []), _rke_config(after, []))

_args(flags) := {"kube-apiserver-arg": flags}

_restricted := {_name: "rancher-restricted"}

_pull := _args(["enable-admission-plugins=NodeRestriction,AlwaysPullImages"])

cases["the CIS profile goes"] := {
	"input": _global({"profile": "cis"}, {}),
	"want": [["error", "from restricted (the CIS profile) to privileged", "Pod Security falls from restricted to privileged"]],
}

cases["the CIS profile goes, and the template stays"] := {
	"input": _reconfigured(_restricted, _rke_config({"profile": "cis"}, []), _rke_config({}, [])),
	"want": [],
}

cases["a CIS cluster gets the privileged template"] := {
	"input": _reconfigured({}, _rke_config({"profile": "cis"}, []), {_name: "rancher-privileged"}),
	"want": [["error", "from restricted"]],
}

cases["its Pod Security file goes"] := {
	"input": _global({"pod-security-admission-config-file": "/etc/psa.yaml"}, {}),
	"want": [["error", "file /etc/psa.yaml is removed"]],
}

cases["the PodSecurity plugin is disabled"] := {
	"input": _global({}, _args(["disable-admission-plugins=PodSecurity"])),
	"want": [["error", "the PodSecurity admission plugin"]],
}

cases["a plugin that is on by default leaves the list"] := {
	"input": _global(_args(["enable-admission-plugins=NodeRestriction"]), {}),
	"want": [],
}

cases["anyone may do anything"] := {
	"input": _global({}, _args(["anonymous-auth=true", "--authorization-mode=AlwaysAllow"])),
	"want": [["error", "AlwaysAllow", "anonymous"]],
}

cases["the audit policy logs nothing"] := {
	"input": _global({"audit-policy-file": "rules: [{level: Metadata}]"}, {"audit-policy-file": "rules: [{level: None}]"}),
	"want": [["error", "the audit log"]],
}

cases["K3s stops encrypting secrets"] := {
	"input": _reconfigured({"kubernetes_version": "v1.32.2+k3s1"}, _rke_config({"secrets-encryption": true}, []), _rke_config({}, [])),
	"want": [["error", "secrets encryption"]],
}

cases["RKE2 encrypts secrets anyway"] := {"input": _global({"secrets-encryption": true}, {}), "want": []}

cases["a selector's flags switch the template off"] := {
	"input": _reconfigured(_restricted, _rke_config({}, []), _rke_config({}, [_selector(_args(["event-ttl=2h"]), {})])),
	"want": [["error", "to privileged", "replaces the global list"]],
}

cases["a selector that may match a server replaces its plugins"] := {
	"input": _reconfigured({}, _rke_config(_pull, []), _rke_config(_pull, [_selector(_args(["event-ttl=2h"]), {"zone": "a"})])),
	"want": [["error", "AlwaysPullImages"]],
}

cases["a selector for Windows nodes leaves the servers alone"] := {
	"input": _reconfigured({}, _rke_config(_pull, []), _rke_config(_pull, [_selector(_args(["v=2"]), {"cattle.io/os": "windows"})])),
	"want": [],
}

cases["the plugins move to a selector for the control plane"] := {
	"input": _reconfigured({}, _rke_config(_pull, []), _rke_config({}, [_selector(_pull, {"rke.cattle.io/control-plane-role": "true"})])),
	"want": [],
}

_outlined(outline) := fixture.plan(
	[object.union(
		_v2(_rke_config(_pull, []), {"rke_config": [{"machine_global_config": "(unknown)"}]}),
		{"outlines": {"after": {"rke_config.machine_global_config": [outline]}}},
	)],
	{},
)

cases["a plugin goes beside a value that is not known until apply"] := {
	"input": _outlined({"tls-san": ["(unknown)"]}),
	"want": [["error", "AlwaysPullImages"]],
	"unverified": "offline",
}

_psa_file := _config("pod-security-admission-config-file: /etc/psa.yaml")

_in_release(before, edits, spec, keys) := fixture.plan(
	[_v2(object.union(before, {"kubernetes_version": "v1.32.2+rke2r1"}), edits)],
	object.union(_live_v2(spec), {"releases/rke2": {"v1.32.2+rke2r1": {"serverArgs": keys, "agentArgs": ["debug"]}}}),
)

_swapped_for_file(keys) := _in_release({_name: "strict"}, object.union(_psa_file, {_name: null}), _on("strict"), keys)

cases["the template gives way to a file that the release drops"] := {
	"input": _swapped_for_file(["cni"]),
	"want": [["error", "from restricted (template strict) to privileged"]],
}

cases["the template gives way to a file that the release passes"] := {
	"input": _swapped_for_file(["pod-security-admission-config-file"]),
	"want": [],
	"unverified": "unreadable",
}

cases["a file that the release drops goes"] := {"input": _in_release(_psa_file, _config(""), {}, ["cni"]), "want": []}
