package plan

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
)

// Pool is a group of like machines, in the one form that serves every kind of cluster, planned or live.
type Pool struct {
	// Key tells the pool from the cluster's others, and survives reordering.
	Key string
	// Noun and Name make up what people call it: "node group web".
	Noun, Name string
	// Count means nothing where CountHidden is true: it is marked, or not known until apply.
	Count       int
	CountHidden bool
	Roles       Roles
	// Drain is nil where the cluster leaves no choice.
	Drain *bool
	// Machines is set for the pools of RKE2 and K3s clusters.
	Machines *Machines
	// Template is set for a hosted group. The cloud replaces the nodes when one of these values changes.
	Template map[string]any

	ignoresCount bool
}

// Roles are what a pool's machines do. A role that cannot be read counts as held.
type Roles struct{ Etcd, ControlPlane, Worker bool }

// Machines says how Rancher makes the machines of an RKE2 or K3s pool.
type Machines struct {
	Kind, Config, Credential string
	Paused                   bool
	Taints                   []Taint
	Labels                   map[string]string

	// Only the server knows the rest.
	Autoscaling *Bounds
	HasUserdata bool
	// Defaults are those of the pool's driver, by field. It is nil where the server did not say.
	Defaults map[string]string
}

// Taint is a Kubernetes taint.
type Taint struct{ Key, Value, Effect string }

// Bounds are the sizes between which Rancher scales a pool.
type Bounds struct{ Min, Max int }

// Pools are the pools of one cluster, in the order written. A slip in the configuration can repeat a key.
type Pools []*Pool

// PoolSides are the pools before and after a change.
type PoolSides struct{ Before, After Pools }

// HasPools is true for the types that declare pools.
func (c *Change) HasPools() bool {
	return c.Type == "rancher2_cluster_v2" || c.Type == "rancher2_cluster" || c.Type == "rancher2_node_pool"
}

// Pools reads both sides as the plan has them. Sides that are known to be the same share their pools.
func (c *Change) Pools() PoolSides {
	if c.pools != nil {
		return c.pools()
	}
	return c.findPools()
}

func (c *Change) findPools() PoolSides {
	if c.Type == "rancher2_node_pool" {
		return c.nodePoolSides()
	}
	before := plannedPools(c.Before)
	if c.Type == "rancher2_cluster_v2" && c.Unchanged["rke_config"] {
		return PoolSides{before, before}
	}
	return PoolSides{before, plannedPools(c.After)}
}

// identifyingPaths are the attributes that tell pools apart, and the blocks that hold those.
var identifyingPaths = regexp.MustCompile(`^(rke_config|(eks|aks|gke)_config_v2)(\.(machine_pools|nodes|node_groups|node_pools)(\.(name|address|role))?)?$`)

// MatchPools gives the change's sides the counts that the apply starts from and ends with. It fails
// where the plan hides which pool is which.
func (c *Change) MatchPools(sides PoolSides) (PoolSides, bool) {
	for path := range c.Opaque {
		if identifyingPaths.MatchString(path) {
			return PoolSides{}, false
		}
	}
	if len(c.Opaque) == 0 && !c.Changed["aks_config_v2"] && c.Type != "rancher2_node_pool" {
		return sides, true
	}
	before, after := sides.Before.byKey(), sides.After.byKey()
	var matched PoolSides
	for _, pool := range sides.Before {
		matched.Before = append(matched.Before, pool.countedLikeIf(pool.CountHidden, after[pool.Key]))
	}
	for _, pool := range sides.After {
		old := before[pool.Key]
		matched.After = append(matched.After, pool.countedLikeIf(pool.CountHidden || pool.ignoresCount && old != nil, old))
	}
	return matched, true
}

// countedLikeIf takes a count that says nothing to stay as it is.
func (p *Pool) countedLikeIf(saysNothing bool, other *Pool) *Pool {
	if !saysNothing {
		return p
	}
	counted := *p
	counted.Count, counted.CountHidden = 1, false
	if other != nil && !other.CountHidden {
		counted.Count = other.Count
	}
	return &counted
}

func (pools Pools) byKey() map[string]*Pool {
	byKey := make(map[string]*Pool, len(pools))
	for _, pool := range pools {
		byKey[pool.Key] = pool
	}
	return byKey
}

// RepeatedKeys lists the keys that more than one pool has.
func (pools Pools) RepeatedKeys() (keys []string) {
	seen := make(map[string]int, len(pools))
	for _, pool := range pools {
		if seen[pool.Key]++; seen[pool.Key] == 2 {
			keys = append(keys, pool.Key)
		}
	}
	return keys
}

// ConfigKinds lists the kinds of machine config that the pools are known to name, each once.
func (pools Pools) ConfigKinds() (kinds []string) {
	for _, pool := range pools {
		if m := pool.Machines; m != nil && m.Kind != "" && m.Kind != Unknown && !slices.Contains(kinds, m.Kind) {
			kinds = append(kinds, m.Kind)
		}
	}
	return kinds
}

// nodePoolSides keys a pool that the apply creates by its address, since it has no id yet.
func (c *Change) nodePoolSides() (sides PoolSides) {
	if c.Before != nil {
		sides.Before = Pools{NodePool(c.ID, c.Before)}
	}
	switch c.Action {
	case Update, NoOp:
		sides.After = Pools{NodePool(c.ID, c.After)}
	case Create, Replace:
		sides.After = Pools{NodePool(c.Address, c.After)}
	}
	return sides
}

// NodePool reads an RKE1 node pool, of a plan or of the server. A node of the server reads as a pool of one.
func NodePool(key string, values map[string]any) *Pool {
	from := record(values)
	pool := newPool("node pool", cmp.Or(from.text("name"), from.text("hostnamePrefix")), from["quantity"])
	pool.Key, pool.Drain = key, new(from["drain_before_delete"] == true)
	pool.Roles = Roles{from.isSet("etcd"), from.isSet("control_plane") || from.isSet("controlPlane"), from.isSet("worker")}
	return pool
}

// LivePools reads the pools of a provisioning cluster, as the server lists it.
func LivePools(cluster map[string]any) (pools Pools) {
	for _, from := range record(cluster).child("spec").child("rkeConfig").list("machinePools") {
		pool, config := newPool("pool", from.text("name"), from["quantity"]), from.child("machineConfigRef")
		pool.Drain = new(from["drainBeforeDelete"] == true)
		pool.Roles = Roles{from.isSet("etcdRole"), from.isSet("controlPlaneRole"), from.isSet("workerRole")}
		pool.Machines = &Machines{
			Kind: config.text("kind"), Config: config.text("name"), Credential: from.text("cloudCredentialSecretName"),
			Paused: from["paused"] == true, Taints: taintsOf(from), HasUserdata: from.isSet("userdata"), Defaults: from.texts("fieldDefaults"),
		}
		if most, scales := wholeNumber(from["autoscalingMaxSize"]); scales {
			least, _ := wholeNumber(from["autoscalingMinSize"])
			pool.Machines.Autoscaling = &Bounds{least, most}
		}
		pools = append(pools, pool)
	}
	return pools
}

func plannedPools(cluster record) Pools {
	rke := cluster.child("rke_config")
	return slices.Concat(machinePools(rke), rke1Nodes(rke), hostedGroups(cluster))
}

func machinePools(rke record) (pools Pools) {
	for _, from := range rke.list("machine_pools") {
		pool, config := newPool("pool", from.text("name"), from["quantity"]), from.child("machine_config")
		pool.Drain = new(from["drain_before_delete"] == true)
		pool.Roles = Roles{from.isSet("etcd_role"), from.isSet("control_plane_role"), from.isSet("worker_role")}
		pool.Machines = &Machines{
			Kind: config.text("kind"), Config: config.text("name"), Credential: from.text("cloud_credential_secret_name"),
			Paused: from["paused"] == true, Taints: taintsOf(from), Labels: from.texts("machine_labels"),
		}
		pools = append(pools, pool)
	}
	return pools
}

func taintsOf(pool record) (taints []Taint) {
	for _, taint := range pool.list("taints") {
		taints = append(taints, Taint{taint.text("key"), taint.text("value"), taint.text("effect")})
	}
	return taints
}

func rke1Nodes(rke record) (pools Pools) {
	for _, node := range rke.list("nodes") {
		roles, _ := node["role"].([]any)
		has := func(role string) bool { return slices.Contains(roles, any(role)) }
		pool := newPool("node", node.text("address"), nil)
		pool.Roles = Roles{has("etcd"), has("controlplane"), has("worker")}
		pools = append(pools, pool)
	}
	return pools
}

// clouds says where each kind of hosted cluster keeps its node groups.
var clouds = []struct {
	block, list, count string
	template           func(group record) record
}{
	{"eks_config_v2", "node_groups", "desired_size", eksTemplate},
	{"aks_config_v2", "node_pools", "count", func(group record) record { return group.only("orchestrator_version") }},
	{"gke_config_v2", "node_pools", "initial_node_count", func(group record) record {
		return record{"version": group.text("version"), "image_type": group.child("config").text("image_type")}
	}},
}

func hostedGroups(cluster record) (pools Pools) {
	for _, cloud := range clouds {
		for _, group := range cluster.child(cloud.block).list(cloud.list) {
			pool := newPool("node group", group.text("name"), group[cloud.count])
			pool.Roles, pool.Template = Roles{Worker: true}, cloud.template(group)
			// AKS ignores the count of a pool that scales itself.
			pool.ignoresCount = group["enable_auto_scaling"] == true
			pools = append(pools, pool)
		}
	}
	return pools
}

func eksTemplate(group record) record {
	template := group.only("disk_size", "ec2_ssh_key", "image_id", "instance_type", "resource_tags", "user_data")
	template["launch_template"] = group.child("launch_template")["version"]
	// A spot group has its instance types elsewhere.
	if group["request_spot_instances"] == true {
		delete(template, "instance_type")
	}
	return template
}

// newPool has one machine where no count is given, as Rancher has it.
func newPool(noun, name string, count any) *Pool {
	pool := &Pool{Key: name, Noun: noun, Name: name, Count: 1, CountHidden: count == Unknown || isHidden(count)}
	if number, isNumber := wholeNumber(count); isNumber {
		pool.Count = number
	}
	return pool
}

func wholeNumber(value any) (int, bool) {
	switch value := value.(type) {
	case float64:
		return int(value), true
	case json.Number:
		return wholeNumber(string(value))
	case string:
		number, err := strconv.Atoi(value)
		return number, err == nil
	}
	return 0, false
}

// record is decoded JSON. A field that is absent, unknown or of another type reads as empty.
type record map[string]any

func (r record) text(name string) string {
	text, _ := r[name].(string)
	return text
}

func (r record) isSet(name string) bool {
	return !isZero(r[name])
}

// child is a nested object. A plan has such a block as a list of one.
func (r record) child(name string) record {
	value := r[name]
	if items, isList := value.([]any); isList {
		value = itemAt(items, 0)
	}
	child, _ := value.(map[string]any)
	return child
}

func (r record) list(name string) (records []record) {
	items, _ := r[name].([]any)
	for _, item := range items {
		if fields, isObject := item.(map[string]any); isObject {
			records = append(records, fields)
		}
	}
	return records
}

func (r record) texts(name string) map[string]string {
	fields, isObject := r[name].(map[string]any)
	if !isObject {
		return nil
	}
	texts := make(map[string]string, len(fields))
	for key, value := range fields {
		if text, isText := value.(string); isText {
			texts[key] = text
		}
	}
	return texts
}

func (r record) only(names ...string) record {
	kept := record{}
	for _, name := range names {
		if value, present := r[name]; present {
			kept[name] = value
		}
	}
	return kept
}
