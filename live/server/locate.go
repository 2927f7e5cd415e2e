package server

import (
	"cmp"
	"fmt"
	"strings"
)

// Objects are read from Kubernetes, through Rancher, since Rancher's own lists come from a cache.
const (
	local        = "/k8s/clusters/local"
	management   = local + "/apis/management.cattle.io/v3"
	provisioning = local + "/apis/provisioning.cattle.io/v1"
)

func inCluster(id string) string { return "/k8s/clusters/" + id }

// Resource is a rancher2 resource in a Terraform state.
type Resource struct {
	Address string
	Type    string
	Values  struct {
		ID, Name, Namespace, Kind string
		ClusterID                 string `json:"cluster_id"`
		ProjectID                 string `json:"project_id"`
	}
}

// managedAs gives the types whose id is NAME or NAMESPACE:NAME in the group management.cattle.io.
var managedAs = map[string]string{
	"auth_config":                   "authconfigs",
	"cluster":                       "clusters",
	"cluster_driver":                "kontainerdrivers",
	"cluster_role_template_binding": "clusterroletemplatebindings",
	"feature":                       "features",
	"global_role":                   "globalroles",
	"global_role_binding":           "globalrolebindings",
	"node_driver":                   "nodedrivers",
	"project":                       "projects",
	"project_role_template_binding": "projectroletemplatebindings",
	"role_template":                 "roletemplates",
	"setting":                       "settings",
	"token":                         "tokens",
	"user":                          "users",

	"pod_security_admission_configuration_template": "podsecurityadmissionconfigurationtemplates",
}

// Path is where Kubernetes keeps the resource's object. It is empty if the state does not say.
func (r Resource) Path() (string, error) {
	values := r.Values
	projectCluster, _, _ := strings.Cut(values.ProjectID, ":")
	cluster := inCluster(cmp.Or(values.ClusterID, projectCluster))
	kind := strings.TrimPrefix(r.Type, "rancher2_")
	if strings.HasPrefix(kind, "auth_config_") {
		kind = "auth_config"
	}
	switch kind {
	case "cluster_v2":
		return objectPath(provisioning, "clusters", values.ID), nil
	case "machine_config_v2":
		return objectPath(local+"/apis/rke-machine-config.cattle.io/v1", strings.ToLower(values.Kind)+"s", values.ID), nil
	case "cloud_credential":
		return objectPath(local+"/api/v1", "secrets", values.ID), nil
	case "registry":
		// Only a whole project's is kept here, in the namespace that its id starts with.
		return objectPath(local+"/api/v1", "secrets", values.ID), nil
	case "namespace":
		return objectPath(cluster+"/api/v1", "namespaces", values.ID), nil
	case "secret_v2":
		return objectPath(cluster+"/api/v1", "secrets", values.Namespace+"/"+values.Name), nil
	case "config_map_v2":
		return objectPath(cluster+"/api/v1", "configmaps", values.Namespace+"/"+values.Name), nil
	case "storage_class_v2":
		return objectPath(cluster+"/apis/storage.k8s.io/v1", "storageclasses", values.Name), nil
	case "catalog_v2":
		return objectPath(cluster+"/apis/catalog.cattle.io/v1", "clusterrepos", values.Name), nil
	case "app_v2":
		// An app that was imported without its namespace has no name.
		if values.Name == "" {
			return "", nil
		}
		return objectPath(cluster+"/apis/catalog.cattle.io/v1", "apps", values.Namespace+"/"+values.Name), nil
	}
	if plural, known := managedAs[kind]; known {
		return objectPath(management, plural, values.ID), nil
	}
	return "", fmt.Errorf("the suite does not know where the server keeps a %s; add it to live/server/locate.go", r.Type)
}

func objectPath(group, plural, id string) string {
	if at := strings.IndexAny(id, ":/"); at >= 0 {
		return group + "/namespaces/" + id[:at] + "/" + plural + "/" + id[at+1:]
	}
	return group + "/" + plural + "/" + id
}
