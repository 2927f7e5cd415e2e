package everytype

import (
	"strings"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

const inHome = "/k8s/clusters/c-home/v1/"

// liveObject is one entry of a list. NAME in its text stands for a resource's name.
type liveObject struct{ list, text string }

var (
	cluster = liveObject{"/v3/clusters", `{"id": "c-NAME", "name": "NAME", "state": "active", "driver": "imported", "nodeCount": 6,
		"annotations": {"provisioning.cattle.io/administrated": "true"}, "labels": {"team": "restricted"},
		"conditions": [{"type": "Ready", "status": "True"}, {"type": "Connected", "status": "True"}]}`}
	provisioningCluster = liveObject{"/v1/provisioning.cattle.io.clusters", `{"id": "fleet-default/NAME",
		"metadata": {"name": "NAME", "namespace": "fleet-default", "labels": {"team": "restricted"}},
		"status": {"clusterName": "c-NAME", "ready": true},
		"spec": {"kubernetesVersion": "v1.31.6+rke2r1", "cloudCredentialSecretName": "cattle-global-data:NAME",
			"defaultPodSecurityAdmissionConfigurationTemplateName": "NAME", "rkeConfig": {"provisionGeneration": 1, "machinePools": [
				{"name": "pool0", "quantity": 3, "etcdRole": true, "controlPlaneRole": true, "machineConfigRef": {"kind": "Amazonec2Config", "name": "NAME"}},
				{"name": "pool1", "quantity": 3, "workerRole": true, "machineConfigRef": {"kind": "Amazonec2Config", "name": "NAME"}}]}}}`}
	machineConfig = liveObject{"/v1/rke-machine-config.cattle.io.amazonec2configs", `{"id": "fleet-default/NAME",
		"metadata": {"name": "NAME", "namespace": "fleet-default"}, "ami": "old", "region": "old"}`}
	credential = liveObject{"/v3/cloudcredentials", `{"id": "cattle-global-data:NAME", "name": "NAME"}`}
	project    = liveObject{"/v3/projects", `{"id": "c-home:NAME", "name": "NAME", "clusterId": "c-home",
		"resourceQuota": {"limit": {"pods": "60"}, "usedLimit": {"pods": "30"}}, "namespaceDefaultResourceQuota": {"limit": {"pods": "10"}}}`}
	namespace = liveObject{inHome + "namespaces", `{"id": "NAME", "metadata": {"name": "NAME",
		"labels": {"pod-security.kubernetes.io/enforce": "restricted"},
		"annotations": {"field.cattle.io/projectId": "c-home:NAME", "field.cattle.io/creatorId": "home"}}}`}
	claim = liveObject{inHome + "persistentvolumeclaims", `{"id": "NAME/data", "metadata": {"name": "data", "namespace": "NAME"},
		"spec": {"storageClassName": "NAME", "resources": {"requests": {"storage": "1Gi"}}}}`}
	repository = liveObject{inHome + "catalog.cattle.io.clusterrepos", `{"id": "NAME", "metadata": {"name": "NAME"}}`}
	app        = liveObject{inHome + "catalog.cattle.io.apps", `{"id": "home/NAME",
		"metadata": {"name": "NAME", "namespace": "home", "labels": {"catalog.cattle.io/cluster-repo-name": "NAME"}},
		"spec": {"chart": {"metadata": {"name": "chart"}}, "resources": [{"kind": "PersistentVolumeClaim", "name": "data", "namespace": "home"}]}}`}
	user           = liveObject{"/v3/users", `{"id": "NAME", "name": "NAME", "username": "NAME", "enabled": true, "principalIds": ["local://NAME"]}`}
	globalRole     = liveObject{"/v3/globalroles", `{"id": "NAME", "name": "NAME"}`}
	roleTemplate   = liveObject{"/v3/roletemplates", `{"id": "NAME", "name": "NAME", "context": "cluster"}`}
	admissionLevel = liveObject{"/v3/podsecurityadmissionconfigurationtemplates", `{"id": "NAME", "name": "NAME",
		"configuration": {"defaults": {"enforce": "restricted"}}}`}
)

// existing gives a type's own object, and those that use it or are inside it.
var existing = map[string][]liveObject{
	"rancher2_app_v2":              {app},
	"rancher2_catalog_v2":          {repository, app},
	"rancher2_cloud_credential":    {credential, cluster, provisioningCluster},
	"rancher2_cluster":             {cluster},
	"rancher2_cluster_driver":      {{cluster.list, `{"id": "c-NAME", "name": "NAME", "genericEngineConfig": {"driverName": "NAME"}}`}},
	"rancher2_cluster_v2":          {cluster, provisioningCluster},
	"rancher2_feature":             {{"/v3/features", `{"id": "NAME", "value": true, "status": {"default": true, "dynamic": false}}`}},
	"rancher2_global_role":         {globalRole, {"/v3/globalrolebindings", `{"id": "NAME", "globalRoleId": "NAME", "userId": "home"}`}},
	"rancher2_global_role_binding": {{"/v3/globalrolebindings", `{"id": "NAME", "globalRoleId": "admin", "userId": "home"}`}},
	"rancher2_machine_config_v2":   {machineConfig, cluster, provisioningCluster},
	"rancher2_namespace":           {namespace, claim},
	"rancher2_node_pool":           {{"/v3/nodepools", `{"id": "NAME", "name": "NAME", "clusterId": "c-home", "quantity": 3, "etcd": true}`}},
	"rancher2_project":             {project, namespace, claim},
	"rancher2_role_template": {
		roleTemplate, {"/v3/clusterroletemplatebindings", `{"id": "NAME", "roleTemplateId": "NAME", "clusterId": "c-home", "userId": "home"}`},
	},
	"rancher2_user": {user},
	"rancher2_pod_security_admission_configuration_template": {admissionLevel, cluster, provisioningCluster},
}

// liveStateOf is a server that has every object that the resources change, and all that they refer to.
func liveStateOf(resources []resource) ranchertest.Lists {
	lists := ranchertest.Lists{}.
		Add("/v3/settings", `{"id": "server-url", "value": "`+ranchertest.PublicURL+`"}`, `{"id": "server-version", "value": "v2.15.0"}`).
		Add("/v3/settings", `{"id": "auth-user-session-ttl-minutes", "default": "960"}`, `{"id": "password-min-length", "default": "12"}`).
		Add("/v3/settings", `{"id": "auth-token-max-ttl-minutes"}`, `{"id": "kubeconfig-default-token-ttl-minutes"}`).
		Add("/v3/clusters", `{"id": "local", "name": "local", "state": "active"}`).
		Add("/v3/nodes").Add("/v3/projectroletemplatebindings").
		Add("/v3/roletemplates", `{"id": "cluster-owner", "context": "cluster", "builtin": true}`).
		Add("/v3/roletemplates", `{"id": "project-owner", "context": "project", "builtin": true}`).
		Add("/v3/globalroles", `{"id": "admin", "builtin": true, "rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]}`).
		Add(admissionLevel.list, `{"id": "rancher-privileged", "configuration": {"defaults": {"enforce": "privileged"}}}`).
		Add("/v1-rke2-release/releases", `{"id": "v1.31.6+rke2r1", "version": "v1.31.6+rke2r1"}`).
		Add("/v1/namespaces", `{"id": "fleet-default", "metadata": {"name": "fleet-default"}}`).
		Add("/v1/fleet.cattle.io.gitrepos", `{"id": "fleet-default/apps", "metadata": {"name": "apps", "namespace": "fleet-default"},
			"spec": {"targets": [{"clusterSelector": {"matchLabels": {"team": "restricted"}}}]}}`)
	add := func(name string, objects ...liveObject) {
		for _, o := range objects {
			lists.Add(o.list, strings.ReplaceAll(o.text, "NAME", name))
		}
	}
	add("home", cluster, provisioningCluster, machineConfig, credential, project, namespace, claim, repository, user)
	add("rancher-restricted", admissionLevel)
	logins := map[string]bool{}
	for _, r := range resources {
		if login, isLogin := strings.CutPrefix(r.resourceType, "rancher2_auth_config_"); isLogin && !logins[login] {
			logins[login] = true
			add(loginID(login),
				liveObject{"/v3/authconfigs", `{"id": "NAME", "enabled": true, "accessMode": "required"}`},
				liveObject{"/v3/users", `{"id": "u-NAME", "name": "NAME", "enabled": true, "principalIds": ["NAME_user://1"]}`})
		}
		// Some creations meet an object of their name.
		if r.action != "create" || r.target.members {
			add(r.name, existing[r.resourceType]...)
		}
	}
	return lists
}
