package rancher

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// projection is a tree of the fields to keep. An empty one keeps the whole value.
type projection map[string]projection

func newProjection(fields []string) projection {
	root := projection{}
	for _, field := range fields {
		node := root
		for step := range strings.SplitSeq(strings.ReplaceAll(field, `\.`, "\x00"), ".") {
			step = strings.ReplaceAll(step, "\x00", ".")
			if node[step] == nil {
				node[step] = projection{}
			}
			node = node[step]
		}
	}
	return root
}

// object keeps the listed fields. Nulls are dropped, so that rules need test for absence only.
func (p projection) object(from Object) Object {
	kept := Object{}
	keep := func(name string, inner projection) {
		if value := inner.value(from[name]); value != nil {
			kept[name] = value
		}
	}
	if inner, anyKey := p["*"]; anyKey {
		for name := range from {
			keep(name, inner)
		}
		return kept
	}
	for name, inner := range p {
		keep(name, inner)
	}
	return kept
}

func (p projection) value(from any) any {
	if len(p) == 0 || from == nil {
		return from
	}
	if len(p) == 1 {
		for step := range p {
			if reduce := reductions[step]; reduce != nil {
				return reduce(from)
			}
		}
	}
	switch from := from.(type) {
	case Object:
		return p.object(from)
	case []any:
		kept := make([]any, len(from))
		for i, item := range from {
			kept[i] = p.value(item)
		}
		return kept
	}
	return nil
}

// reductions are the last steps of a path that keep a part of a value which is large, or can hold a secret.
var reductions = map[string]func(any) any{"(names)": namesOf, "(present)": presenceOf, "(secret name)": secretNameOf}

func namesOf(value any) any {
	object, _ := value.(Object)
	names := make([]any, 0, len(object))
	for _, name := range slices.Sorted(maps.Keys(object)) {
		names = append(names, name)
	}
	return names
}

func presenceOf(value any) any {
	if object, isObject := value.(Object); isObject && len(object) == 0 {
		return nil
	}
	return true
}

var secretReference = regexp.MustCompile(`^secret://[a-z0-9-]+:[a-z0-9.-]+$`)

// secretNameOf keeps a setting that names a secret, and drops one that holds the content itself.
func secretNameOf(value any) any {
	if text, _ := value.(string); secretReference.MatchString(text) {
		return text
	}
	return nil
}

// ValuedSettings are the settings whose values are kept. Any other may hold a secret.
var ValuedSettings = []string{
	"agent-tls-mode", "auth-user-session-idle-ttl-minutes", "auth-user-session-ttl-minutes",
	"delete-inactive-user-after", "disable-inactive-user-after", "password-min-length",
}

// keeper returns the function that reduces one of the lookup's objects to what rules read.
func (l Lookup) keeper() func(Object) Object {
	fields := newProjection(l.Kept())
	return func(from Object) Object {
		kept := fields.object(from)
		if l.FieldNames {
			kept["fields"] = namesOf(from)
		}
		if l.Name == Clusters {
			kept["connected"] = isConnected(from)
		}
		if id, _ := from["id"].(string); l.Name == allSettings && !slices.Contains(ValuedSettings, id) {
			delete(kept, "value")
			delete(kept, "default")
		}
		dropOtherFlags(kept)
		reduceSchemas(kept)
		return kept
	}
}

// TopFields names the fields that one of the lookup's objects can have.
func (l Lookup) TopFields() []string {
	names := slices.Concat(slices.Collect(maps.Keys(newProjection(l.Kept()))), slices.Collect(maps.Keys(l.keeper()(Object{}))))
	slices.Sort(names)
	return names
}

// isConnected goes by the conditions, since a cluster that has just been made is already "active".
// Rancher before 2.6 has no Connected condition.
func isConnected(cluster Object) bool {
	if cluster["id"] == "local" || cluster["state"] == "unavailable" {
		return cluster["id"] == "local"
	}
	conditions, _ := cluster["conditions"].([]any)
	statuses := map[string]string{}
	for _, each := range conditions {
		condition, _ := each.(Object)
		name, _ := condition["type"].(string)
		statuses[name], _ = condition["status"].(string)
	}
	return cmp.Or(statuses["Connected"], statuses["Ready"]) == "True"
}

// dropOtherFlags keeps only the API server flags that rules read, since another may hold a secret.
func dropOtherFlags(value any) {
	switch node := value.(type) {
	case []any:
		for _, item := range node {
			dropOtherFlags(item)
		}
	case Object:
		for name, child := range node {
			if name != "kube-apiserver-arg" {
				dropOtherFlags(child)
				continue
			}
			flags, isList := child.([]any)
			if !isList {
				flags = []any{child}
			}
			node[name] = slices.DeleteFunc(flags, func(flag any) bool {
				text, _ := flag.(string)
				return !strings.HasPrefix(strings.TrimLeft(text, "-"), "admission-control-config-file=")
			})
		}
	}
}

// reduceSchemas swaps each pool's copy of its driver's schema for the defaults in it, as fieldDefaults.
func reduceSchemas(cluster Object) {
	spec, _ := cluster["spec"].(Object)
	config, _ := spec["rkeConfig"].(Object)
	pools, _ := config["machinePools"].([]any)
	for _, each := range pools {
		pool, _ := each.(Object)
		text, _ := pool["dynamicSchemaSpec"].(string)
		delete(pool, "dynamicSchemaSpec")
		var schema struct {
			Fields map[string]struct {
				Default struct {
					Text string `json:"stringValue"`
				} `json:"default"`
			} `json:"resourceFields"`
		}
		if json.Unmarshal([]byte(text), &schema) != nil {
			continue
		}
		defaults := Object{}
		for name, field := range schema.Fields {
			if field.Default.Text != "" {
				defaults[name] = field.Default.Text
			}
		}
		pool["fieldDefaults"] = defaults
	}
}
