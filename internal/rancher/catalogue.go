package rancher

import (
	"maps"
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
	Clusters             = "clusters"
	Settings             = "settings"
	ProvisioningClusters = "provisioning_clusters"

	allSettings  = "all_settings"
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
	// Since has the fields that are kept as well, by the edition of snapshots that first had them.
	Since editions
	// FieldNames keeps the names of all top-level fields, as "fields", without their values.
	FieldNames bool

	// summary, if set, works out the items. Fields are then theirs.
	summary *summary
}

type editions map[int][]string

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

func (l Lookup) with(added editions) Lookup {
	l.Since = added
	return l
}

// Kept lists all the fields that the lookup keeps.
func (l Lookup) Kept() []string {
	kept := slices.Clone(l.Fields)
	for _, edition := range slices.Sorted(maps.Keys(l.Since)) {
		kept = append(kept, l.Since[edition]...)
	}
	return kept
}

// edition is the first edition of snapshots that has all of the lookup's fields.
func (l Lookup) edition() int {
	return slices.Max(append(slices.Collect(maps.Keys(l.Since)), firstEdition))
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

// Catalogue lists every lookup.
var Catalogue = slices.Concat(serverLookups, clusterLookups, workloadLookups, appLookups)

// Find returns the catalogue's lookup of that name.
func Find(name string) (Lookup, bool) {
	for i := range Catalogue {
		if Catalogue[i].Name == name {
			return Catalogue[i], true
		}
	}
	return Lookup{}, false
}

// Names lists the lookups' names.
func Names() []string {
	names := make([]string, len(Catalogue))
	for i, lookup := range Catalogue {
		names[i] = lookup.Name
	}
	return names
}
