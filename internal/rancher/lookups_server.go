package rancher

import "slices"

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

// serverLookups read Rancher itself.
var serverLookups = []Lookup{
	{Name: Settings, Path: "/v3/settings", IDs: []string{"server-url", "server-version"}, Fields: []string{"value", "default"}},
	{Name: Clusters, Path: "/v3/clusters", Probe: management("clusters"), Fields: slices.Concat(clusterSpec, []string{
		"name", "state", "driver", "nodeCount", "clusterTemplateId", "clusterTemplateRevisionId",
		"annotations.provisioning\\.cattle\\.io/administrated",
		"eksConfig.amazonCredentialSecret", "aksConfig.azureCredentialSecret", "gkeConfig.googleCredentialSecret",
		"eksConfig.imported", "aksConfig.imported", "gkeConfig.imported", "genericEngineConfig.driverName",
	}), Since: editions{
		secondEdition: {"labels", "conditions.type", "conditions.status"},
		fourthEdition: append(under("rancherKubernetesEngineConfig.services.etcd.backupConfig", "enabled", "s3BackupConfig.bucketName", "s3BackupConfig.endpoint"),
			"version.gitVersion"),
	}},
	{
		Name: ProvisioningClusters, Path: "/v1/provisioning.cattle.io.clusters", Optional: true,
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
		Since: editions{secondEdition: slices.Concat(
			[]string{"metadata.labels", "status.ready"},
			under("spec", "localClusterAuthEndpoint.enabled", "localClusterAuthEndpoint.fqdn", "enableNetworkPolicy", "agentEnvVars.name"),
			under("spec.rkeConfig", "provisionGeneration", "registries.mirrors", "etcd.s3.bucket", "etcd.s3.retention",
				"machineGlobalConfig.profile", "machineSelectorConfig.config.profile"),
			under("spec.rkeConfig.machinePools", "dynamicSchemaSpec", "taints", "autoscalingMinSize", "autoscalingMaxSize"),
		), thirdEdition: slices.Concat(
			[]string{"status.fleetWorkspaceName", "spec.webhookDeploymentCustomization.(present)"},
			under("spec.rkeConfig", "machineGlobalConfig.cloud-provider-config.(secret name)",
				"machineSelectorConfig.config.cloud-provider-config.(secret name)"),
			under("spec.rkeConfig.registries.configs.*", "authConfigSecretName", "tlsSecretName"),
			under("spec.rkeConfig.machineSelectorFiles", "machineLabelSelector"),
			under("spec.rkeConfig.machineSelectorFiles.fileSources.secret", "name", "items.key", "items.dynamic"),
			under("spec.rkeConfig.machineSelectorFiles.fileSources.configMap", "name", "items.key", "items.dynamic"),
			under("spec.rkeConfig.machinePools", "paused", "userdata.(present)", "machineOS"),
		), fourthEdition: under("spec.rkeConfig.etcd", "disableSnapshots", "s3.endpoint")},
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
	}, Since: editions{secondEdition: {"resourceQuota.limit", "resourceQuota.usedLimit", "namespaceDefaultResourceQuota.limit"}}},
	{Name: "node_pools", Path: "/v3/nodepools", Probe: management("nodepools"), Optional: true, Fields: []string{
		"name", "hostnamePrefix", "clusterId", "nodeTemplateId", "quantity", "etcd", "controlPlane", "worker",
	}},
	{Name: "nodes", Path: "/v3/nodes", Probe: management("nodes"), Fields: []string{
		"nodeName", "requestedHostname", "clusterId", "nodePoolId", "nodeTemplateId", "etcd", "controlPlane", "worker",
	}, Since: editions{fourthEdition: {
		"hostname", "ipAddress", "externalIpAddress", "providerId",
		"annotations.cluster\\.x-k8s\\.io/machine", "annotations.cluster\\.x-k8s\\.io/owner-kind",
	}}},
	{Name: "node_templates", Path: "/v3/nodetemplates", Probe: management("nodetemplates"), Optional: true, Fields: []string{"name", "driver", "cloudCredentialId"}},
	// Credentials are Kubernetes secrets, which a read-only role must not list.
	{
		Name: "cloud_credentials", Path: "/v3/cloudcredentials", Fields: []string{"name"},
		Probe: "/api/v1/namespaces/cattle-global-data/secrets", AdminOnly: true,
	},
	{
		Name: "machine_configs", Scope: PerKind, Path: "/v1/rke-machine-config.cattle.io.{}s", Optional: true, FieldNames: true,
		Probe: "/apis/rke-machine-config.cattle.io/v1/{}s",
		Since: editions{secondEdition: under("metadata.ownerReferences", "kind", "name"), thirdEdition: {"os"}},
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
		Fields: []string{"name", "builtin", "roleTemplateIds"}, Since: editions{secondEdition: {"context", "locked"}},
	},
	{Name: "global_roles", Path: "/v3/globalroles", Probe: management("globalroles"), Fields: []string{
		"name", "builtin", "inheritedClusterRoles", "rules.apiGroups", "rules.resources", "rules.verbs",
	}, Since: editions{thirdEdition: under("inheritedNamespacedRules.*", "apiGroups", "resources", "verbs")}},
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
		Fields: []string{"version"}, Since: editions{thirdEdition: {"serverArgs.(names)", "agentArgs.(names)"}},
	},
	// A Fleet workspace is a namespace of Rancher's own cluster, and the namespace is what a new cluster needs.
	{Name: "local_namespaces", Path: "/v1/namespaces", Probe: "/api/v1/namespaces", Later: true, Fields: []string{"metadata.name"}},
	later("git_repos", "fleet.cattle.io/v1alpha1", "gitrepos", "spec.targets.clusterName", "spec.targets.clusterSelector",
		"spec.targets.clusterGroup", "spec.targets.clusterGroupSelector", "spec.keepResources"),
	later("cluster_groups", "fleet.cattle.io/v1alpha1", "clustergroups", "metadata.labels", "spec.selector"),
	later("etcd_snapshots", "rke.cattle.io/v1", "etcdsnapshots", "spec.clusterName", "snapshotFile.createdAt", "snapshotFile.status"),
}
