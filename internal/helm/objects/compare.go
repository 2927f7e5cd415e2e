package objects

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Action is what becomes of one object.
type Action string

// The actions. A report shows the first four.
const (
	Create  Action = "create"
	Update  Action = "update"
	Restart Action = "restart"
	Delete  Action = "delete"
	// Keep is for an object that leaves the release and stays in the cluster.
	Keep Action = "keep"
	// Hook is for an object that Helm makes only while it installs or upgrades.
	Hook Action = "hook"
)

// Change is what becomes of one object.
type Change struct {
	Object
	Action Action `json:"action"`
	// IsCustom is true for a kind that is not Kubernetes' own.
	IsCustom bool `json:"is_custom"`
	// Edits has each path that differs. Lists, pod templates and data count as one path each.
	Edits map[string]Edit `json:"edits"`
	// Before is absent for a new object and for one that could not be rendered, and After for one that goes.
	Before *Outline `json:"before,omitzero"`
	After  *Outline `json:"after,omitzero"`
	// Faults are what the API server rejects in the object, and Unknown the fields that it does not know. Both are new ones only.
	Faults  []Fault  `json:"faults"`
	Unknown []string `json:"unknown"`
	// IsUnserved is true if the cluster has no such kind at that version.
	IsUnserved bool `json:"is_unserved"`
	// NeededBy has the workloads that stay, and whose pods cannot start without this object, which goes.
	NeededBy []Key `json:"needed_by"`
	// Owner is the release that a new object's name belongs to already, as "namespace/name". It is "nobody" for an object that no release made.
	Owner string `json:"owner"`
	// Events are those on which a hook runs.
	Events []string `json:"events"`
}

// Edit says on which sides a path is set. It has the values only for the paths that hold no secret.
type Edit struct {
	WasSet bool `json:"was_set"`
	IsSet  bool `json:"is_set"`
	Before any  `json:"before,omitzero"`
	After  any  `json:"after,omitzero"`
}

// Compare lists the objects that come, go or differ. It leaves out one that stays, if its old content is not known.
func Compare(before, after Set, apis APIs) (changes []Change) {
	var gone []*Object
	for _, old := range before.Sorted() {
		if after[old.Key] == nil {
			gone = append(gone, old)
		}
	}
	for _, object := range after.Sorted() {
		old := before[object.Key]
		switch {
		case old == nil:
			changes = append(changes, Created(object, apis))
		case old.content != nil && !reflect.DeepEqual(old.content, object.content):
			if change := updated(old.decode(), object.decode(), apis); len(change.Edits)+len(change.Faults)+len(change.Unknown) > 0 {
				changes = append(changes, change)
			}
		}
	}
	return append(changes, deleted(gone, after)...)
}

// Created describes a new object.
func Created(object *Object, apis APIs) Change {
	now := object.decode()
	return Change{Object: object.named(), Action: Create, IsCustom: object.isCustom(), After: now.outline(), Faults: now.faults(), Unknown: now.unknown, IsUnserved: apis.Lacks(object)}
}

// named leaves the content behind.
func (o *Object) named() Object {
	return Object{Key: o.Key, APIVersion: o.APIVersion, File: o.File}
}

func updated(old, now decoded, apis APIs) Change {
	change := Change{
		Object: now.named(), Action: Update, IsCustom: now.isCustom(), Edits: map[string]Edit{}, Before: old.outline(), After: now.outline(),
		Faults: without(now.faults(), old.faults()), Unknown: without(now.unknown, old.unknown), IsUnserved: apis.Lacks(now.Object),
	}
	if old.typed != nil && now.typed == nil {
		old.normal, _ = withoutNulls(old.content).(fields)
	}
	differ(change.Edits, nil, old.normal, now.normal, now.typed != nil)
	// Writing the namespace out changes nothing.
	delete(change.Edits, "metadata.namespace")
	_, hasNewPods := change.Edits["spec.template"]
	if hasNewPods && now.rolls() {
		change.Action = Restart
	}
	return change
}

// rolls is true for a workload that replaces its pods by itself when their template changes.
func (d decoded) rolls() bool {
	isController := d.Group == "apps" && slices.Contains([]string{"DaemonSet", "Deployment", "StatefulSet"}, d.Kind)
	return isController && textAt(d.content, "spec", "updateStrategy", "type") != "OnDelete"
}

func deleted(gone []*Object, after Set) (changes []Change) {
	if len(gone) == 0 {
		return nil
	}
	neededBy := map[Key][]Key{}
	for _, object := range after.Sorted() {
		for _, needed := range object.needs() {
			neededBy[needed] = append(neededBy[needed], object.Key)
		}
	}
	for _, old := range gone {
		change := Change{Object: old.named(), Action: Delete, IsCustom: old.isCustom(), NeededBy: slices.Compact(neededBy[old.Key])}
		if old.content != nil {
			change.Before = old.decode().outline()
		}
		changes = append(changes, change)
	}
	return changes
}

// whole are the paths that are compared as one value, since their keys can be anything.
var whole = []string{
	"binaryData", "data", "stringData", "parameters", "metadata.annotations", "metadata.labels",
	"spec.jobTemplate", "spec.podSelector", "spec.selector", "spec.template",
}

// shown are the paths of Kubernetes' own kinds whose values are no secret.
var shown = []string{
	"provisioner", "roleRef.name", "type", "value", "spec.clusterIP", "spec.persistentVolumeReclaimPolicy", "spec.podManagementPolicy",
	"spec.replicas", "spec.resources.requests.storage", "spec.serviceName", "spec.storageClassName", "spec.strategy.type", "spec.type", "spec.volumeName",
}

// differ goes only two levels into another kind than Kubernetes' own, whose deeper keys could be anything.
func differ(edits map[string]Edit, path []string, before, after any, isBuiltIn bool) {
	if reflect.DeepEqual(before, after) {
		return
	}
	name := strings.Join(path, ".")
	oldFields, wasObject := before.(fields)
	newFields, isObject := after.(fields)
	hasParts := (wasObject || before == nil) && (isObject || after == nil) && len(oldFields)+len(newFields) > 0
	if hasParts && !slices.Contains(whole, name) && (isBuiltIn || len(path) < 2) {
		names := slices.AppendSeq(slices.Collect(maps.Keys(oldFields)), maps.Keys(newFields))
		for _, field := range slices.Compact(slices.Sorted(slices.Values(names))) {
			differ(edits, append(slices.Clip(path), field), oldFields[field], newFields[field], isBuiltIn)
		}
		return
	}
	edit := Edit{WasSet: before != nil, IsSet: after != nil}
	if isBuiltIn && slices.Contains(shown, name) {
		edit.Before, edit.After = before, after
	}
	edits[name] = edit
}

func without[T comparable](items, others []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(others, item) })
}

// Same is true if two renderings of an object differ only in what follows from a Secret's content: that, and the checksums on pods.
func Same(a, b *Object) bool {
	if a == nil || b == nil || a.Kind == "Secret" {
		return (a == nil) == (b == nil)
	}
	bare := func(o *Object) fields {
		normal := o.decode().normal
		if metadata, isObject := valueAt(normal, "spec", "template", "metadata").(fields); isObject {
			delete(metadata, "annotations")
		}
		return normal
	}
	return reflect.DeepEqual(a.content, b.content) || reflect.DeepEqual(bare(a), bare(b))
}
