package attribute

import (
	"strings"
	"testing"
)

const (
	agent   = "cluster_v2 cluster_agent_deployment_customization."
	etcd    = "cluster_v2 rke_config.etcd."
	files   = "cluster_v2 rke_config.machine_selector_files.file_sources."
	pool    = "cluster_v2 rke_config.machine_pools."
	upgrade = "cluster_v2 rke_config.upgrade_strategy."
	ec2     = "machine_config_v2 amazonec2_config."
	setting = "setting value."
	chart   = "cluster_v2 rke_config.chart_values."
	nginx   = chart + "rke2-ingress-nginx.controller."
)

// samples have, by type and path, a value for which a row holds and one for which its sentence is false.
var samples = map[string]struct{ before, ordinary, harmful any }{
	agent + "append_tolerations.key":                                       {"infra", "system", nil},
	agent + "override_resource_requirements.cpu_limit":                     {nil, "500m", "5m"},
	agent + "override_resource_requirements.cpu_request":                   {nil, "250m", "250"},
	agent + "override_resource_requirements.memory_limit":                  {nil, "1Gi", "64Mi"},
	agent + "override_resource_requirements.memory_request":                {nil, "512Mi", "512Gi"},
	agent + "scheduling_customization.pod_disruption_budget.min_available": {nil, "1", "100%"},
	agent + "scheduling_customization.priority_class.value":                {nil, 1e9, -1.0},

	"cluster_v2 agent_env_vars.name":                      {nil, "HTTPS_PROXY", "CATTLE_SERVER"},
	"cluster_v2 agent_env_vars.value":                     {"a", "b", ""},
	"cluster_v2 default_cluster_role_for_project_members": {nil, "user", "cluster-owner"},
	"cluster_v2 rke_config.registries.configs.ca_bundle":  {"a", "b", ""},
	"cluster_v2 rke_config.registries.configs.insecure":   {nil, false, true},
	"cluster_v2 rke_config.registries.mirrors.endpoints":  {nil, []any{"https://a.test", "b.test:5000"}, []any{"https://a.test", "http://b.test"}},

	"cluster_v2 rke_config.machine_pool_defaults.hostname_length_limit": {nil, 63.0, 64.0},

	chart + "rke2-calico":                              {nil, map[string]any{}, "(sensitive:1)"},
	chart + "harvester-cloud-provider.cloudConfigPath": {nil, "/var/lib/rancher/rke2/etc/config-files/cloud-provider-config", "/tmp/a"},
	chart + "rke2-cilium.hubble.enabled":               {nil, true, "null"},
	chart + "rke2-cilium.k8sServiceHost":               {nil, "localhost", nil},
	chart + "rke2-cilium.k8sServicePort":               {nil, 6443.0, 9345.0},
	chart + "rke2-cilium.kubeProxyReplacement":         {nil, true, "strict"},
	chart + "rke2-cilium.operator.replicas":            {2.0, 1.0, 0.0},
	chart + "rke2-cilium.routingMode":                  {nil, "tunnel", "native"},
	chart + "rke2-coredns.resources.limits.cpu":        {nil, "500m", "10m"},
	chart + "rke2-coredns.resources.limits.memory":     {nil, "256Mi", "16Mi"},
	nginx + "config.proxy-body-size":                   {"8m", "64m", "2m"},
	nginx + "config.proxy-connect-timeout":             {nil, "10", "1"},
	nginx + "config.proxy-read-timeout":                {"300", 600.0, "120"},
	nginx + "config.use-gzip":                          {nil, "true", "(sensitive:1)"},
	nginx + "replicaCount":                             {2.0, 3.0, 1.0},
	nginx + "resources.limits.cpu":                     {nil, 2.0, "20m"},
	nginx + "resources.limits.memory":                  {nil, "2Gi", "64Mi"},
	nginx + "resources.requests.cpu":                   {nil, "200m", 200.0},
	nginx + "resources.requests.memory":                {nil, "256Mi", "256Gi"},

	etcd + "disable_snapshots":               {nil, false, true},
	etcd + "snapshot_retention":              {nil, 30.0, 1.0},
	etcd + "snapshot_schedule_cron":          {nil, "0 */5 * * *", "* * * * *"},
	etcd + "s3_config.cloud_credential_name": {"a", "b", ""},

	files + "configmap.items.permissions": {nil, "0644", "0666"},
	files + "secret.default_permissions":  {nil, "600", "644"},

	upgrade + "control_plane_concurrency":             {nil, "10%", "3"},
	upgrade + "worker_concurrency":                    {nil, "10%", "90%"},
	upgrade + "worker_drain_options.disable_eviction": {nil, false, true},
	upgrade + "worker_drain_options.grace_period":     {nil, 60.0, 1.0},

	pool + "hostname_length_limit":          {nil, 15.0, 5.0},
	pool + "machine_config.api_version":     {nil, "rke-machine-config.cattle.io/v1", "example.test/v1"},
	pool + "max_unhealthy":                  {nil, "40%", "100%"},
	pool + "node_drain_timeout":             {nil, 600.0, 1.0},
	pool + "node_startup_timeout_seconds":   {nil, 900.0, 30.0},
	pool + "paused":                         {nil, true, false},
	pool + "rolling_update.max_surge":       {nil, "25%", "two"},
	pool + "rolling_update.max_unavailable": {nil, "1", "50%"},
	pool + "unhealthy_node_timeout_seconds": {nil, 300.0, 5.0},
	pool + "unhealthy_range":                {nil, "[1-2]", "[1-100]"},

	"cluster agent_env_vars.name":                                  {nil, "no_proxy", "CATTLE_CA_CHECKSUM"},
	"cluster agent_env_vars.value":                                 {"a", "b", ""},
	"cluster aks_config_v2.base_url":                               {nil, "https://management.azure.com/", "https://azure.example.test/"},
	"cluster aks_config_v2.cloud_credential_id":                    {"a", "b", ""},
	"cluster aks_config_v2.node_pools.max_count":                   {5.0, 9.0, 2.0},
	"cluster eks_config_v2.cloud_credential_id":                    {"a", "b", ""},
	"cluster eks_config_v2.node_groups.max_size":                   {5.0, 9.0, 2.0},
	"cluster gke_config_v2.google_credential_secret":               {"a", "b", ""},
	"cluster gke_config_v2.node_pools.management.auto_repair":      {nil, true, false},
	"cluster k3s_config.upgrade_strategy.server_concurrency":       {nil, 1.0, 3.0},
	"cluster oke_config.private_key_contents":                      {"a", "b", ""},
	"cluster rke2_config.upgrade_strategy.worker_concurrency":      {nil, 2.0, 50.0},
	"node_pool delete_not_ready_after_secs":                        {nil, 600.0, 10.0},
	"cloud_credential vsphere_credential_config.password":          {"a", "b", ""},
	"storage_class_v2 allow_volume_expansion":                      {nil, true, false},
	"auth_config_openldap connection_timeout":                      {nil, 5000.0, 5.0},
	"auth_config_github annotations." + cleanup:                    {nil, "user-locked", "unlocked"},
	"namespace container_resource_limit.limits_cpu":                {nil, "500m", "1m"},
	"namespace container_resource_limit.limits_memory":             {nil, "128Mi", "128m"},
	"namespace resource_quota.limit.pods":                          {nil, "50", "0"},
	"namespace resource_quota.limit.requests_memory":               {nil, "0.5Gi", "2048"},
	"project resource_quota.namespace_default_limit.limits_cpu":    {nil, "2000m", "0m"},
	"project resource_quota.namespace_default_limit.limits_memory": {nil, "500Mi", "0Gi"},
	"project resource_quota.project_limit.limits_cpu":              {nil, "0.5", "0"},
	"project resource_quota.project_limit.limits_memory":           {nil, "64Gi", "64"},

	ec2 + "encrypt_ebs_volume":                       {nil, true, false},
	ec2 + "endpoint":                                 {nil, "ec2.example.test", "http://ec2.example.test"},
	ec2 + "http_endpoint":                            {nil, "enabled", "disabled"},
	ec2 + "http_tokens":                              {nil, "required", "optional"},
	ec2 + "open_port":                                {nil, []any{"6443/tcp", "8472/udp"}, []any{"443", "5432"}},
	ec2 + "request_spot_instance":                    {nil, false, true},
	"machine_config_v2 vsphere_config.cfgparam":      {nil, "disk.enableUUID=TRUE", "guestinfo.userdata=a"},
	"catalog_v2 insecure":                            {nil, false, true},
	"catalog_v2 refresh_interval":                    {nil, 300.0, -1.0},
	"catalog_v2 url":                                 {nil, "oci://charts.test/a", "http://charts.test"},
	"bootstrap password":                             {"a", "b", ""},
	"bootstrap token_ttl":                            {nil, 86400.0, 5.0},
	"registry registries.password":                   {"a", "b", ""},
	"secret_v2 data.password":                        {"a", "b", nil},
	"token ttl":                                      {nil, 86400.0, 31536000.0},
	setting + "auth-token-max-ttl-minutes":           {nil, "43200", "0"},
	setting + "auth-user-info-max-age-seconds":       {nil, "3600", "31536000"},
	setting + "auth-user-info-resync-cron":           {nil, "0 0 * * *", "0 0 1 1 *"},
	setting + "auth-user-session-ttl-minutes":        {"480", "240", "600"},
	setting + "delete-inactive-user-after":           {nil, "8760h", "336h"},
	setting + "disable-inactive-user-after":          {nil, "720h", "24h"},
	setting + "kubeconfig-default-token-ttl-minutes": {nil, "10080", "86400"},
	setting + "kubeconfig-generate-token":            {nil, "true", "false"},
	setting + "password-min-length":                  {"20", "24", "12"},
	setting + "server-url":                           {nil, "https://rancher.test", "http://rancher.test"},

	"cluster gke_config_v2.node_pools.autoscaling.max_node_count": {5.0, 9.0, 2.0},
}

const cleanup = "management.cattle.io/auth-provider-cleanup"

func TestEachBoundedRowTellsAnOrdinaryValueFromAHarmfulOne(t *testing.T) {
	all, sampled := tables(t), map[string]bool{}
	for name, sample := range samples {
		resourceType, path, _ := strings.Cut("rancher2_"+name, " ")
		row, _ := all.Find(resourceType, path)
		if !row.Holds(sample.before, sample.ordinary) {
			t.Errorf("%s does not hold for %v", name, sample.ordinary)
		}
		if row.Holds(sample.before, sample.harmful) {
			t.Errorf("%s holds for %v", name, sample.harmful)
		}
		sampled[row.Text+row.inWords()] = true
	}
	for resourceType, rows := range all.rows {
		for path, row := range rows {
			// Flags and machine settings have tests of their own.
			isSetting := strings.Contains(path, "machine_global_config.") || strings.Contains(path, "machine_selector_config.config.")
			if row.inWords() != "" && !isSetting && !sampled[row.Text+row.inWords()] {
				t.Errorf("%s.%s has bounds, and no sample", resourceType, path)
			}
		}
	}
}

func TestLabelsThatAControllerActsOnAreNotJudged(t *testing.T) {
	all := tables(t)
	for name, isJudged := range map[string]bool{
		"namespace labels.team":                                true,
		"namespace labels.istio-injection":                     false,
		"namespace annotations.field.cattle.io/projectId":      false,
		"project annotations.field.cattle.io/description":      true,
		"cluster_v2 labels.rke.cattle.io/init-node-machine-id": false,
		pool + "annotations.cluster.x-k8s.io/paused":           false,
		pool + "machine_labels.node-role.kubernetes.io/worker": false,
		pool + "machine_labels.node.kubernetes.io/lifecycle":   true,
		pool + "machine_labels.rke.cattle.io/etcd-role":        false,
		pool + "machine_labels.topology.kubernetes.io/zone":    true,
	} {
		resourceType, path, _ := strings.Cut("rancher2_"+name, " ")
		if row, _ := all.Find(resourceType, path); (row.Effect != Unjudged && row.Holds(nil, "a")) != isJudged {
			t.Errorf("%s: judged should be %v", name, isJudged)
		}
	}
}
