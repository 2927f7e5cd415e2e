package everytype

import (
	"encoding/json"
	"hash/crc32"
	"strconv"
	"strings"
)

// The ages of a value. They index the pairs in texts.
const (
	older = iota
	newer
)

// Sensitive values hold these, and no others do.
const (
	secretWord   = "canary"
	secretDigits = "7319551"
)

// settings are those that rules treat differently from each other.
var settings = []string{"server-url", "auth-user-session-ttl-minutes"}

func same(text string) [2]string { return [2]string{text, text} }

// texts gives the older and the newer value of a string, by the end of its path; the type may come first. NAME is the
// object's name, and MEMBER the position in a list. WORD and DIGITS differ between marked values and others.
// Objects refer to the ones named "home", which liveStateOf has.
var texts = map[string][2]string{
	"id":                                same("NAME"),
	"rancher2_app_v2.id":                same("c-home.home/NAME"),
	"rancher2_catalog_v2.id":            same("c-home.NAME"),
	"rancher2_cloud_credential.id":      same("cattle-global-data:NAME"),
	"rancher2_cluster.id":               same("c-NAME"),
	"rancher2_cluster_v2.id":            same("fleet-default/NAME"),
	"rancher2_config_map_v2.id":         same("c-home.home/NAME"),
	"rancher2_machine_config_v2.id":     same("fleet-default/NAME"),
	"rancher2_project.id":               same("c-home:NAME"),
	"rancher2_secret_v2.id":             same("c-home.home/NAME"),
	"rancher2_cluster_v2.cluster_v1_id": same("c-NAME"),
	"rancher2_setting.name":             same("VARIANT"),
	"rancher2_setting.id":               same("VARIANT"),
	"rancher2_setting.value":            {"https://old.WORD.example.test", "DIGITS"},
	"rancher2_secret_v2.type":           {"Opaque", "kubernetes.io/tls"},
	"name":                              same("NAMESUFFIX"),
	"username":                          same("NAMESUFFIX"),
	"machine_pools.name":                same("poolMEMBERSUFFIX"),
	"node_groups.name":                  same("poolMEMBERSUFFIX"),
	"node_pools.name":                   same("poolMEMBERSUFFIX"),
	"nodes.address":                     same("nodeMEMBERSUFFIX"),
	"machine_config.name":               {"home", "nc-WORD"},
	"kind":                              same("Amazonec2Config"),
	"cluster_id":                        same("c-home"),
	"project_id":                        same("c-home:home"),
	"namespace":                         same("home"),
	"namespace_id":                      same("home"),
	"fleet_namespace":                   same("fleet-default"),
	"repo_name":                         same("home"),
	"chart_name":                        same("chartSUFFIX"),
	"rancher2_user.password":            {"An-old-long-WORD", "WORD!"},
	"user_id":                           same("home"),
	"role_template_id":                  {"cluster-owner", "project-owner"},
	"role_template_ids":                 {"cluster-owner", "role-WORD"},
	"inherited_cluster_roles":           {"role-WORD", "cluster-owner"},
	"global_role_id":                    same("admin"),
	"cloud_credential_secret_name":      {"cattle-global-data:home", "cattle-global-data:WORD"},
	"context":                           {"cluster", "project"},
	"verbs":                             {"get", "*"},
	"resources":                         {"WORD", "*"},
	"api_groups":                        {"WORD.example.test", "*"},
	"access_mode":                       {"required", "unrestricted"},
	"enforce":                           {"restricted", "baseline"},
	"audit":                             {"restricted", "baseline"},
	"warn":                              {"restricted", "baseline"},
	"labels":                            {"restricted", "privileged"},
	"effect":                            {"NoSchedule", "NoExecute"},
	"kubernetes_version":                {"v1.31.DIGITS+rke2r1", "v1.33.DIGITS+rke2r1"},
	"version":                           {"v1.31.DIGITS+k3s1", "v1.33.DIGITS+k3s1"},
	"chart_version":                     {"1.0.DIGITS", "3.0.DIGITS"},
	"limits_cpu":                        {"DIGITS", "DIGITSm"},
	"requests_cpu":                      {"DIGITSm", "DIGITS"},
	"limits_memory":                     {"DIGITSGi", "DIGITSMi"},
	"pods":                              {"DIGITS0", "DIGITS"},
	"extended":                          {"DIGITS0", "DIGITS"},
	"url":                               {"https://old.WORD.example.test", "https://new.WORD.example.test"},
	"values":                            {"replicas: 1\nimage: {tag: old-WORD}\n", "replicas: 2\nimage: {tag: new-WORD}\n"},
	"chart_values":                      {"rke2-calico: {mtu: DIGITS}\n", "rke2-cilium: {name: WORD}\n"},
	"machine_global_config":             {"cni: calico\nprofile: cis\ncluster-domain: old.WORD\n", serverSettings},
	"machine_selector_config.config":    {"protect-kernel-defaults: true\n", "kubelet-arg: [max-pods=DIGITS]\n"},
	"default_pod_security_admission_configuration_template_name": {"rancher-restricted", "rancher-privileged"},
}

const serverSettings = `
cni: cilium
cluster-domain: new.WORD
disable: [rke2-ingress-nginx, WORD]
kube-apiserver-arg: [anonymous-auth=true, disable-admission-plugins=WORD]
`

func (s side) text(at place) string {
	word, digits, suffix := "plain", "6", ""
	if at.marked {
		word, digits, suffix = secretWord, secretDigits, "-"+secretWord
	}
	text := s.template(at.path)
	for _, blank := range [][2]string{
		{"NAME", s.name}, {"VARIANT", s.variant}, {"MEMBER", strconv.Itoa(at.member)}, {"WORD", word}, {"DIGITS", digits}, {"SUFFIX", suffix},
	} {
		text = strings.ReplaceAll(text, blank[0], blank[1])
	}
	return text
}

func (s side) template(path string) string {
	if login, isLogin := strings.CutPrefix(s.resourceType, "rancher2_auth_config_"); isLogin && (path == "id" || path == "name") {
		return loginID(login)
	}
	for end, more := s.resourceType+"."+path, true; more; _, end, more = strings.Cut(end, ".") {
		if pair, found := texts[end]; found {
			return pair[s.age]
		}
	}
	// A value that is a password elsewhere would be hidden for that reason, so each attribute has its own.
	tag := strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(path))), 36)
	return [2]string{"old", "new"}[s.age] + "-WORD-MEMBER" + tag
}

func loginID(login string) string {
	return strings.ReplaceAll(login, "_", "")
}

func (s side) number(at place) json.Number {
	number := [2]string{"3", "1"}[s.age]
	if at.marked {
		number = secretDigits + number
	}
	return json.Number(number)
}

func keysOf(path string) [2]string {
	if path == "labels" {
		return [2]string{"pod-security.kubernetes.io/enforce", "team"}
	}
	return [2]string{"first", "second"}
}
