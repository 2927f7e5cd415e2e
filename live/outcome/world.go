package outcome

// World is one reading of the objects that a scenario watches.
type World struct {
	// Objects has those that exist and are not being deleted, by their path on the server.
	Objects map[string]Object
	// Pools has the machine deployments of its clusters, as CLUSTER/POOL.
	Pools map[string]Pool
}

// Object is a Kubernetes object.
type Object struct {
	Name   string
	UID    string
	Fields Fields
	// Stall is why Rancher cannot reconcile a cluster.
	Stall string
}

// Pool is a machine deployment.
type Pool struct {
	Replicas int
	Template string
}
