package rule

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

const (
	templateType      = "rancher2_pod_security_admission_configuration_template"
	machineConfigType = "rancher2_machine_config_v2"

	plannedTemplate = "default_pod_security_admission_configuration_template_name"
	liveTemplate    = "defaultPodSecurityAdmissionConfigurationTemplateName"
)

// usersIn has the types that live in no cluster but are used by some, each with the lookups that tell which.
var usersIn = map[string][]string{
	templateType:      {rancher.Clusters, rancher.ProvisioningClusters},
	machineConfigType: {rancher.ProvisioningClusters},
}

// used names an object of one of those types.
type used struct{ resourceType, id string }

// users has the management ids of the clusters that use each object.
type users map[used][]string

func (u users) add(cluster, resourceType, id string) {
	if cluster != "" && id != "" {
		u[used{resourceType, id}] = append(u[used{resourceType, id}], cluster)
	}
}

func (u users) addPools(cluster, namespace string, pools plan.Pools) {
	for _, pool := range pools {
		u.add(cluster, machineConfigType, namespace+"/"+pool.Machines.Config)
	}
}

// plannedUsers are the RKE2 and K3s clusters in the plans, as they are before the apply.
func plannedUsers(byType []map[string][]*plan.Change) users {
	found := users{}
	for _, changes := range byType {
		for _, change := range changes["rancher2_cluster_v2"] {
			cluster := plan.Known(change.Before["cluster_v1_id"])
			found.add(cluster, templateType, plan.Known(change.Before[plannedTemplate]))
			found.addPools(cluster, cmp.Or(plan.Known(change.Before["fleet_namespace"]), "fleet-default"), change.Pools().Before)
		}
	}
	return found
}

// liveUsers leaves out imported and hosted clusters, where a template's name is stored but nothing enforces it.
func liveUsers(lists map[string]rancher.List) users {
	found := users{}
	for id, cluster := range lists[rancher.Clusters].Items {
		if cluster["rancherKubernetesEngineConfig"] != nil {
			found.add(id, templateType, plan.Known(cluster[liveTemplate]))
		}
	}
	for _, cluster := range lists[rancher.ProvisioningClusters].Items {
		if spec := child(cluster, "spec"); spec["rkeConfig"] != nil {
			id := plan.Known(child(cluster, "status")["clusterName"])
			found.add(id, templateType, plan.Known(spec[liveTemplate]))
			found.addPools(id, plan.Known(child(cluster, "metadata")["namespace"]), plan.LivePools(cluster))
		}
	}
	return found
}

func child(object rancher.Object, name string) rancher.Object {
	found, _ := object[name].(rancher.Object)
	return found
}

// Reach adds to the tasks the clusters that only the server knows to use a changed object.
// Their Requests then include the lookups inside those clusters.
func Reach(tasks []Task, lists map[string]rancher.List) []Task {
	reached, live := make([]Task, len(tasks)), sync.OnceValue(func() users { return liveUsers(lists) })
	for i, task := range tasks {
		reached[i] = task.reaching(live).reachingNodes(lists)
	}
	return reached
}

// reaching asks for the users only if one of the task's matches needs them.
func (t Task) reaching(find func() users) Task {
	if !slices.ContainsFunc(t.matches, match.looksInsideUsers) {
		return t
	}
	found := find()
	t.matches = slices.Clone(t.matches)
	for i, m := range t.matches {
		clusters := slices.Concat(m.users, found[used{m.change.Type, m.change.ID}])
		slices.Sort(clusters)
		t.matches[i].users = slices.Compact(clusters)
	}
	return t
}

func (m match) looksInsideUsers() bool {
	return usersIn[m.change.Type] != nil && m.trigger.looksInside()
}

func (t Trigger) looksInside() bool {
	return slices.ContainsFunc(t.allLookups(), func(name string) bool {
		lookup, _ := rancher.Find(name)
		return lookup.Scope == rancher.PerCluster
	})
}

// clusters are those that a change reaches, with "" for one that cannot be told. A new cluster has nothing inside it.
func (m match) clusters() []string {
	switch change := m.change; {
	case usersIn[change.Type] != nil || m.trigger.Others != "":
		return m.users
	case change.Type != "rancher2_cluster" && change.Type != "rancher2_cluster_v2":
		return []string{change.Cluster}
	case change.Before == nil:
		return nil
	case change.Type == "rancher2_cluster":
		return []string{change.ID}
	}
	return []string{plan.Known(m.change.Before["cluster_v1_id"])}
}
