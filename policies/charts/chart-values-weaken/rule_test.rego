package cattleguard.rules["chart-values-weaken_test"]

import data.cattleguard.lib.charts_fixture as given
import data.cattleguard.lib.settings_fixture

_encrypted := {"encryption": {"enabled": true, "type": "wireguard"}}

_cilium := {"cni": "cilium"}

_nginx(before, after) := given.chart("rke2-ingress-nginx", {"controller": before}, {"controller": after})

_in_manifest(values) := given.with_manifest(
	given.block(_cilium, {}),
	"HelmChartConfig", "rke2-cilium", {"valuesContent": yaml.marshal(values)},
)

_from_encrypted_to(block) := settings_fixture.update(
	settings_fixture.rke2_version,
	given.block(_cilium, {"rke2-cilium": _encrypted}), block,
)

cases["Cilium's encryption is switched off"] := {
	"input": given.plugin("cilium", _encrypted, {"encryption": {"enabled": false}}),
	"want": [["error", "rke_config.chart_values.rke2-cilium.encryption.enabled", "from true to false"]],
}

cases["all chart values go"] := {"input": _from_encrypted_to(settings_fixture.global(_cilium)), "want": [["error", "unencrypted"]]}

cases["the values are not known yet"] := {
	"input": _from_encrypted_to(object.union(settings_fixture.global(_cilium), {"chart_values": "(unknown)"})),
	"want": [],
}

cases["the values move to the manifest"] := {"input": _from_encrypted_to(_in_manifest(_encrypted)), "want": []}

cases["the manifest switches encryption off"] := {
	"input": settings_fixture.update(settings_fixture.rke2_version, _in_manifest(_encrypted), _in_manifest({})),
	"want": [["error", "rke_config.additional_manifest", "unencrypted"]],
}

cases["encryption is switched on"] := {"input": given.plugin("cilium", {}, _encrypted), "want": []}

cases["the default is written out"] := {"input": given.plugin("cilium", {}, {"encryption": {"enabled": false}}), "want": []}

cases["the cluster does not run the chart"] := {"input": given.chart("rke2-cilium", _encrypted, {}), "want": []}

cases["policies are never enforced"] := {
	"input": given.plugin("cilium", {}, {"policyEnforcementMode": "never"}),
	"want": [["error", "block nothing"]],
}

cases["a new cluster only audits policies"] := {
	"input": given.new_rke2(_cilium, {"rke2-cilium": {"policyAuditMode": true}}),
	"want": [["warning", "is set to true", "Leave policyAuditMode out"]],
}

cases["Calico loses WireGuard"] := {
	"input": given.plugin("calico", {"felixConfiguration": {"wireguardEnabled": true}}, {}),
	"want": [["error", "unencrypted"]],
}

cases["Canal leaves WireGuard"] := {
	"input": given.plugin("canal", {"flannel": {"backend": "wireguard"}}, {}),
	"want": [["error", "from wireguard to vxlan"]],
}

cases["snippets are allowed in quotes"] := {
	"input": _nginx({}, {"config": {"allow-snippet-annotations": "true"}}),
	"want": [["warning", "run code"]],
}

cases["snippets were allowed before"] := {
	"input": _nginx({"allowSnippetAnnotations": true}, {"allowSnippetAnnotations": true, "replicaCount": 2}),
	"want": [],
}

cases["an allow list goes"] := {
	"input": _nginx({"config": {"whitelist-source-range": "10.0.0.0/8"}}, {}),
	"want": [["warning", "is removed", "any address"]],
}

cases["old TLS is accepted"] := {"input": _nginx({}, {"config": {"ssl-protocols": "TLSv1 TLSv1.2"}}), "want": [["warning", "weak"]]}

cases["only new TLS is accepted"] := {"input": _nginx({}, {"config": {"ssl-protocols": "TLSv1.3"}}), "want": []}

cases["Traefik's API opens on K3s"] := {
	"input": given.k3s({}, {}, {"traefik": {"api": {"insecure": true}}}),
	"want": [["warning", "every route"]],
}

cases["vCenter's certificate goes unchecked"] := {
	"input": given.rke2(
		{"cloud-provider-name": "rancher-vsphere"},
		{"rancher-vsphere-csi": {"vCenter": {"host": "v.test", "insecureFlag": "0"}}},
		{"rancher-vsphere-csi": {"vCenter": {"host": "v.test"}}},
	),
	"want": [["warning", "vCenter password"]],
}
