package secret

import (
	"slices"
	"strings"
)

// credentialEndings match a field's name once its case and separators are gone.
var credentialEndings = []string{
	"password", "passwd", "passphrase", "rootpass", "secret", "token", "kubeconfig", "kubeconfigcontent",
	"secretkey", "accesskey", "accesskeyid", "privatekey", "tokenkey", "apikey", "clientkey", "sharedkey",
	"spkey", "userkey", "sshkey", "keycontents", "authencodedjson", "datastoreendpoint", "authkey", "webhookurl", "vpnauth",
}

// payloadFields are rancher2 and Helm attributes that carry secrets although Terraform does not mark them.
var payloadFields = []string{
	"additional_manifest", "addons", "agent_env_vars", "answers", "ca_cert", "chart_values", "cloud_config", "cloudinit",
	"cluster_registration_token", "command", "custom_cloud_provider", "custom_config", "custom_data", "data", "deployment_values",
	"engine_env", "extra_env", "insecure_command", "insecure_node_command", "insecure_windows_node_command",
	"manifest_url", "network_data", "node_command", "node_user_data_contents", "stackscript_data",
	"user_data", "user_data_file", "userdata", "values", "values_yaml", "windows_node_command",
	// These annotations hold a whole copy of the object.
	"kubectl.kubernetes.io/last-applied-configuration", "objectset.rio.cattle.io/applied",
}

// settingsFields hold YAML that rules must read, and that may have a credential among its keys.
var settingsFields = []string{"machine_global_config", "config"}

// publicVariables are the agent's environment variables that hold no secret, and that Rancher validates.
var publicVariables = []string{"NO_PROXY", "CATTLE_AGENT_VAR_DIR"}

type fieldKind int

const (
	ordinary fieldKind = iota
	credential
	payload
	settings
)

var separators = strings.NewReplacer("_", "", "-", "")

// folded is a name without its case and separators.
func folded(name string) string {
	return separators.Replace(strings.ToLower(name))
}

func kindOf(name string) fieldKind {
	plain := folded(name)
	switch {
	case slices.Contains(payloadFields, name):
		return payload
	case slices.ContainsFunc(credentialEndings, func(ending string) bool { return strings.HasSuffix(plain, ending) }):
		return credential
	case slices.Contains(settingsFields, name):
		return settings
	}
	return ordinary
}

// isPlainName tells "production" or "c-m-9f7zmq9s" from a password. Such a value inside a sensitive
// block is hidden there, but hunting it everywhere would blank out the names of clusters.
func isPlainName(value string) bool {
	return len(value) < 24 && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz0123456789-.:/+") == ""
}
