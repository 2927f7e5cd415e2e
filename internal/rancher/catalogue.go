package rancher

import (
	"slices"
	"strings"
)

// Scope says what a lookup is repeated for.
type Scope string

// The scopes.
const (
	Management Scope = ""
	PerCluster Scope = "cluster"
	PerKind    Scope = "kind"
	// PerDistribution is "rke2" or "k3s", and PerRepository is "CLUSTER/NAME".
	PerDistribution Scope = "distribution"
	PerRepository   Scope = "repository"
	// PerNamespace is a namespace of Rancher's own cluster, from which a cluster takes secrets or config maps.
	PerNamespace Scope = "namespace"
)

// The lookups that the client itself relies on.
const (
	Clusters = "clusters"
	Settings = "settings"

	allSettings  = "all_settings"
	provisioning = "provisioning_clusters"
	repositories = "repositories"
)

// Lookup is one list that rules can ask for.
type Lookup struct {
	Name  string
	Scope Scope
	// Path lists the objects; "{}" stands for the scope.
	Path string
	// IDs, if set, are fetched one by one in place of the list.
	IDs []string
	// Probe is a Kubernetes path, which Rancher does not filter: 200 proves that the list is whole.
	// A list that is the same for every token has none, and neither has a table.
	Probe string
	// AdminOnly lists are never whole for the read-only role.
	AdminOnly bool
	// Table lists are asked of Kubernetes as a table, whose rows hold no object's content. Fields are its columns.
	Table bool
	// Later lookups are not in the role or the snapshots of the first release.
	Later bool
	// Optional lookups do not exist on every Rancher version; there they are empty.
	Optional bool
	// Fields are the only ones kept. A dotted path goes through lists, and "*" stands for any key.
	// A path that ends in one of the reductions keeps only that much of its value.
	Fields []string
	// Added are kept as well. Snapshots of the first release lack them.
	Added []string
	// Newest are kept as well. Snapshots before the third edition lack them.
	Newest []string
	// FieldNames keeps the names of all top-level fields, as "fields", without their values.
	FieldNames bool
}

func management(resource string) string {
	return "/apis/management.cattle.io/v3/" + resource
}

func under(prefix string, fields ...string) []string {
	paths := make([]string, len(fields))
	for i, field := range fields {
		paths[i] = prefix + "." + field
	}
	return paths
}

func inCluster(name, steveType, probe string, fields ...string) Lookup {
	return Lookup{
		Name: name, Scope: PerCluster, Path: "/v1/" + steveType, Probe: probe,
		Fields: append(under("metadata", "name", "namespace"), fields...),
	}
}

// later is a list in Rancher's own cluster that the first release did not read.
func later(name, groupVersion, resource string, fields ...string) Lookup {
	group, _, _ := strings.Cut(groupVersion, "/")
	return Lookup{
		Name: name, Path: "/v1/" + group + "." + resource, Probe: "/apis/" + groupVersion + "/" + resource, Optional: true, Later: true,
		Fields: append(under("metadata", "name", "namespace"), fields...),
	}
}

func (l Lookup) later() Lookup {
	l.Later = true
	return l
}

func (l Lookup) adding(fields ...string) Lookup {
	l.Added = fields
	return l
}

func (l Lookup) withNewest(fields ...string) Lookup {
	l.Newest = fields
	return l
}

// Kept lists all the fields that the lookup keeps.
func (l Lookup) Kept() []string {
	return slices.Concat(l.Fields, l.Added, l.Newest)
}

// edition is the first edition of snapshots that has all of the lookup's fields.
func (l Lookup) edition() int {
	switch {
	case len(l.Newest) > 0:
		return thirdEdition
	case len(l.Added) > 0:
		return secondEdition
	}
	return firstEdition
}

func (l Lookup) inCluster() bool {
	return l.Scope == PerCluster || l.Scope == PerRepository
}

// place splits a request's scope into the cluster that is asked, and the name that goes into the path.
func (l Lookup) place(scope string) (cluster, name string) {
	if l.Scope == PerRepository {
		cluster, name, _ = strings.Cut(scope, "/")
		return cluster, name
	}
	return scope, scope
}

// clusterSpec is the part that clusters and template revisions share.
var clusterSpec = slices.Concat(
	[]string{
		"defaultPodSecurityAdmissionConfigurationTemplateName", "defaultPodSecurityPolicyTemplateId",
		"rancherKubernetesEngineConfig.kubernetesVersion",
	},
	under("rancherKubernetesEngineConfig.services.kubeApi",
		"admissionConfiguration.plugins.name", "admissionConfiguration.plugins.configuration.defaults",
		"admissionConfiguration.plugins.configuration.exemptions", "auditLog.enabled", "eventRateLimit.enabled",
		"secretsEncryptionConfig.enabled", "podSecurityPolicy", "extraArgs.admission-control-config-file",
	),
)

var bindingFields = []string{"userId", "userPrincipalId", "groupPrincipalId"}

// Catalogue lists every lookup.
var Catalogue = []Lookup{
	{Name: Settings, Path: "/v3/settings", IDs: []string{"server-url", "server-version"}, Fields: []string{"value", "default"}},
	{Name: Clusters, Path: "/v3/clusters", Probe: management("clusters"), Fields: slices.Concat(clusterSpec, []string{
		"name", "state", "driver", "nodeCount", "clusterTemplateId", "clusterTemplateRevisionId",
		"annotations.provisioning\\.cattle\\.io/administrated",
		"eksConfig.amazonCredentialSecret", "aksConfig.azureCredentialSecret", "gkeConfig.googleCredentialSecret",
		"eksConfig.imported", "aksConfig.imported", "gkeConfig.imported", "genericEngineConfig.driverName",
	}), Added: []string{"labels", "conditions.type", "conditions.status"}},
	{
		Name: provisioning, Path: "/v1/provisioning.cattle.io.clusters", Optional: true,
		Probe: "/apis/provisioning.cattle.io/v1/clusters",
		Fields: slices.Concat(
			[]string{"metadata.name", "metadata.namespace", "metadata.resourceVersion", "status.clusterName"},
			under("spec", "kubernetesVersion", "cloudCredentialSecretName",
				"defaultPodSecurityAdmissionConfigurationTemplateName", "defaultPodSecurityPolicyTemplateName"),
			under("spec.rkeConfig", "etcd.s3.cloudCredentialName", "machineGlobalConfig.kube-apiserver-arg",
				"machineSelectorConfig.config.kube-apiserver-arg"),
			under("spec.rkeConfig.machinePools", "name", "quantity", "etcdRole", "controlPlaneRole", "workerRole",
				"drainBeforeDelete", "cloudCredentialSecretName", "machineConfigRef.kind", "machineConfigRef.name"),
		),
		Added: slices.Concat(
			[]string{"metadata.labels", "status.ready"},
			under("spec", "localClusterAuthEndpoint.enabled", "localClusterAuthEndpoint.fqdn", "enableNetworkPolicy", "agentEnvVars.name"),
			under("spec.rkeConfig", "provisionGeneration", "registries.mirrors", "etcd.s3.bucket", "etcd.s3.retention",
				"machineGlobalConfig.profile", "machineSelectorConfig.config.profile"),
			under("spec.rkeConfig.machinePools", "dynamicSchemaSpec", "taints", "autoscalingMinSize", "autoscalingMaxSize"),
		),
		Newest: slices.Concat(
			[]string{"status.fleetWorkspaceName", "spec.webhookDeploymentCustomization.(present)"},
			under("spec.rkeConfig", "machineGlobalConfig.cloud-provider-config.(secret name)",
				"machineSelectorConfig.config.cloud-provider-config.(secret name)"),
			under("spec.rkeConfig.registries.configs.*", "authConfigSecretName", "tlsSecretName"),
			under("spec.rkeConfig.machineSelectorFiles", "machineLabelSelector"),
			under("spec.rkeConfig.machineSelectorFiles.fileSources.secret", "name", "items.key", "items.dynamic"),
			under("spec.rkeConfig.machineSelectorFiles.fileSources.configMap", "name", "items.key", "items.dynamic"),
			under("spec.rkeConfig.machinePools", "paused", "userdata.(present)", "machineOS"),
		),
	},
	{Name: "cluster_templates", Path: "/v3/clustertemplates", Probe: management("clustertemplates"), Optional: true, Fields: []string{"name", "defaultRevisionId"}},
	{
		Name: "revisions", Path: "/v3/clustertemplaterevisions", Probe: management("clustertemplaterevisions"), Optional: true,
		Fields: append(under("clusterConfig", clusterSpec...), "name", "clusterTemplateId", "enabled"),
	},
	{
		Name: "admission_templates", Path: "/v3/podsecurityadmissionconfigurationtemplates", Optional: true,
		Probe: management("podsecurityadmissionconfigurationtemplates"), Fields: []string{"name", "configuration"},
	},
	{Name: "projects", Path: "/v3/projects", Probe: management("projects"), Fields: []string{
		"name", "clusterId", "labels.authz\\.management\\.cattle\\.io/system-project",
	}, Added: []string{"resourceQuota.limit", "resourceQuota.usedLimit", "namespaceDefaultResourceQuota.limit"}},
	{Name: "node_pools", Path: "/v3/nodepools", Probe: management("nodepools"), Optional: true, Fields: []string{
		"name", "hostnamePrefix", "clusterId", "nodeTemplateId", "quantity", "etcd", "controlPlane", "worker",
	}},
	{Name: "nodes", Path: "/v3/nodes", Probe: management("nodes"), Fields: []string{
		"nodeName", "requestedHostname", "clusterId", "nodePoolId", "nodeTemplateId", "etcd", "controlPlane", "worker",
	}},
	{Name: "node_templates", Path: "/v3/nodetemplates", Probe: management("nodetemplates"), Optional: true, Fields: []string{"name", "driver", "cloudCredentialId"}},
	// Credentials are Kubernetes secrets, which a read-only role must not list.
	{
		Name: "cloud_credentials", Path: "/v3/cloudcredentials", Fields: []string{"name"},
		Probe: "/api/v1/namespaces/cattle-global-data/secrets", AdminOnly: true,
	},
	{
		Name: "machine_configs", Scope: PerKind, Path: "/v1/rke-machine-config.cattle.io.{}s", Optional: true, FieldNames: true,
		Probe: "/apis/rke-machine-config.cattle.io/v1/{}s", Added: under("metadata.ownerReferences", "kind", "name"), Newest: []string{"os"},
	},
	// Even an object's metadata can hold its content, in the annotation that kubectl leaves, so only a table will do.
	{
		Name: "secret_names", Scope: PerNamespace, Path: "/api/v1/namespaces/{}/secrets", Fields: []string{"name", "type"},
		Table: true, AdminOnly: true, Later: true,
	},
	{
		Name: "config_map_names", Scope: PerNamespace, Path: "/api/v1/namespaces/{}/configmaps", Fields: []string{"name"},
		Table: true, AdminOnly: true, Later: true,
	},
	{
		Name: "role_templates", Path: "/v3/roletemplates", Probe: management("roletemplates"),
		Fields: []string{"name", "builtin", "roleTemplateIds"}, Added: []string{"context", "locked"},
	},
	{Name: "global_roles", Path: "/v3/globalroles", Probe: management("globalroles"), Fields: []string{
		"name", "builtin", "inheritedClusterRoles", "rules.apiGroups", "rules.resources", "rules.verbs",
	}, Newest: under("inheritedNamespacedRules.*", "apiGroups", "resources", "verbs")},
	{Name: "global_role_bindings", Path: "/v3/globalrolebindings", Probe: management("globalrolebindings"), Fields: append([]string{"globalRoleId"}, bindingFields...)},
	{Name: "cluster_role_bindings", Path: "/v3/clusterroletemplatebindings", Probe: management("clusterroletemplatebindings"), Fields: append([]string{"roleTemplateId", "clusterId"}, bindingFields...)},
	{Name: "project_role_bindings", Path: "/v3/projectroletemplatebindings", Probe: management("projectroletemplatebindings"), Fields: append([]string{"roleTemplateId", "projectId"}, bindingFields...)},
	{Name: "users", Path: "/v3/users", Probe: management("users"), Fields: []string{"name", "username", "enabled", "me", "principalIds"}},
	{Name: "auth_configs", Path: "/v3/authconfigs", Probe: management("authconfigs"), Fields: []string{
		"enabled", "accessMode", "annotations.management\\.cattle\\.io/auth-provider-cleanup",
	}},
	{Name: allSettings, Path: "/v3/settings", Probe: management("settings"), Later: true, Fields: []string{"source", "value", "default"}},
	{
		Name: "features", Path: "/v3/features", Probe: management("features"), Later: true,
		Fields: []string{"value", "status.default", "status.dynamic", "status.lockedValue"},
	},
	{
		Name: "releases", Scope: PerDistribution, Path: "/v1-{}-release/releases", Later: true,
		Fields: []string{"version"}, Newest: []string{"serverArgs.(names)", "agentArgs.(names)"},
	},
	// A Fleet workspace is a namespace of Rancher's own cluster, and the namespace is what a new cluster needs.
	{Name: "local_namespaces", Path: "/v1/namespaces", Probe: "/api/v1/namespaces", Later: true, Fields: []string{"metadata.name"}},
	later("git_repos", "fleet.cattle.io/v1alpha1", "gitrepos", "spec.targets.clusterName", "spec.targets.clusterSelector",
		"spec.targets.clusterGroup", "spec.targets.clusterGroupSelector", "spec.keepResources"),
	later("cluster_groups", "fleet.cattle.io/v1alpha1", "clustergroups", "metadata.labels", "spec.selector"),
	later("etcd_snapshots", "rke.cattle.io/v1", "etcdsnapshots", "spec.clusterName", "snapshotFile.createdAt", "snapshotFile.status"),
	inCluster("namespaces", "namespaces", "/api/v1/namespaces",
		"metadata.annotations.field\\.cattle\\.io/projectId", "metadata.annotations.field\\.cattle\\.io/creatorId",
		"metadata.labels.pod-security\\.kubernetes\\.io/enforce").
		adding("metadata.annotations.field\\.cattle\\.io/resourceQuota"),
	inCluster("claims", "persistentvolumeclaims", "/api/v1/persistentvolumeclaims",
		"spec.resources.requests.storage", "status.capacity.storage", "metadata.annotations.helm\\.sh/resource-policy").
		adding("spec.volumeName", "spec.storageClassName", "metadata.annotations.volume\\.kubernetes\\.io/storage-provisioner"),
	inCluster("volumes", "persistentvolumes", "/api/v1/persistentvolumes", "spec.persistentVolumeReclaimPolicy").later().
		withNewest("spec.csi.driver", "spec.storageClassName", "spec.claimRef.name", "spec.claimRef.namespace",
			"metadata.annotations.pv\\.kubernetes\\.io/provisioned-by"),
	inCluster("cronjobs", "batch.cronjobs", "/apis/batch/v1/cronjobs").later(),
	inCluster("deployments", "apps.deployments", "/apis/apps/v1/deployments"),
	inCluster("statefulsets", "apps.statefulsets", "/apis/apps/v1/statefulsets"),
	inCluster("daemonsets", "apps.daemonsets", "/apis/apps/v1/daemonsets"),
	inCluster("pods", "pods", "/api/v1/pods", "metadata.ownerReferences.kind"),
	inCluster("apps", "catalog.cattle.io.apps", "/apis/catalog.cattle.io/v1/apps",
		"spec.resources.kind", "spec.resources.name", "spec.resources.namespace", "spec.chart.metadata.name",
		"spec.chart.metadata.annotations.catalog\\.cattle\\.io/auto-install",
		"spec.chart.metadata.annotations.catalog\\.cattle\\.io/ui-source-repo",
		"metadata.labels.catalog\\.cattle\\.io/cluster-repo-name"),
	inCluster(repositories, "catalog.cattle.io.clusterrepos", "/apis/catalog.cattle.io/v1/clusterrepos").
		adding("status.indexConfigMapName", "status.conditions.type", "status.conditions.status"),
	// Installing ignores the filter that hides charts meant for other versions of Rancher.
	{
		Name: "charts", Scope: PerRepository, Path: "/v1/catalog.cattle.io.clusterrepos/{}?link=index&skipFilter=true",
		Later: true, Fields: []string{"versions"},
	},
}

// Find returns the catalogue's lookup of that name.
func Find(name string) (Lookup, bool) {
	at := slices.IndexFunc(Catalogue, func(lookup Lookup) bool { return lookup.Name == name })
	if at < 0 {
		return Lookup{}, false
	}
	return Catalogue[at], true
}

// Names lists the lookups' names.
func Names() []string {
	names := make([]string, len(Catalogue))
	for i, lookup := range Catalogue {
		names[i] = lookup.Name
	}
	return names
}
