# The attributes that lower security by being switched one way.
package cattleguard.rules["security-lowered"].switches

import data.cattleguard.lib.edits

steps(change) := {{"attribute": path, "summary": row.summary, "harm": row.harm, "fix": _fix(path, row), "facts": row.unsafe} |
	some path, row in _table[change.type]
	_becomes_unsafe(change, path, row.unsafe)
}

_becomes_unsafe(change, path, true) if edits.is_switched_on(change, path)

_becomes_unsafe(change, path, false) if edits.is_switched_off(change, path)

_fix(path, row) := $"Set {regex.replace(path, `^.*\.`, "")} to {row.unsafe == false}{object.get(row, "and", "")}."

# By type and path: the `unsafe` value, what it does, and what else the fix takes.
_table := {
	"rancher2_catalog_v2": {
		"insecure": {
			"unsafe": true,
			"summary": "takes charts without checking the server's certificate",
			"harm": "whoever can intercept the connection chooses what is installed",
			"and": ", and give the server's CA in ca_bundle",
		},
		"insecure_plain_http": {
			"unsafe": true,
			"summary": "takes charts over plain HTTP",
			"harm": "whoever can intercept the connection chooses what is installed",
		},
	},
	"rancher2_cloud_credential": {"s3_credential_config.default_skip_ssl_verify": {
		"unsafe": true,
		"summary": "sends backups to S3 without checking its certificate",
		"harm": _snapshots_hold_secrets,
		"and": ", and give the server's CA in default_endpoint_ca",
	}},
	"rancher2_cluster": {
		"gke_config_v2.master_authorized_networks_config.enabled": {
			"unsafe": false,
			"summary": "drops the list of networks that may reach its API server",
			"harm": "any address that has a route to it can try to sign in",
		},
		"gke_config_v2.network_policy_enabled": {
			"unsafe": false,
			"summary": "stops enforcing network policies",
			"harm": "every pod can reach every other",
		},
	},
	"rancher2_cluster_v2": {"rke_config.etcd.s3_config.skip_ssl_verify": {
		"unsafe": true,
		"summary": "sends backups to S3 without checking its certificate",
		"harm": _snapshots_hold_secrets,
		"and": ", and give the server's CA in endpoint_ca",
	}},
	"rancher2_machine_config_v2": {
		"amazonec2_config.encrypt_ebs_volume": {
			"unsafe": false,
			"summary": "stops asking for encrypted disks",
			"harm": "new machines have unencrypted disks, unless their image or the AWS account enforces encryption",
		},
		"amazonec2_config.insecure_transport": {
			"unsafe": true,
			"summary": "calls EC2 without TLS",
			"harm": "whoever can intercept the connection reads each new machine's user data",
		},
		"amazonec2_config.private_address_only": _public_addresses,
		"azure_config.no_public_ip": _public_addresses,
		"nutanix_config.insecure": {
			"unsafe": true,
			"summary": "calls Nutanix without checking its certificate",
			"harm": "whoever can intercept the connection gets the cloud's password",
		},
		"openstack_config.insecure": {
			"unsafe": true,
			"summary": "calls OpenStack without checking its certificate",
			"harm": "whoever can intercept the connection gets the cloud's password",
			"and": ", and give the server's CA in cacert",
		},
	},
}

_snapshots_hold_secrets := "whoever can intercept the connection gets the etcd snapshots, which hold every secret of a cluster"

_public_addresses := {
	"unsafe": false,
	"summary": "gives machines public addresses",
	"harm": "only their firewall rules then stand between new machines and the internet",
}
