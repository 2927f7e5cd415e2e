package outcome

import (
	"encoding/json"
	"path"
	"reflect"
)

// What Helm can do to an object, in the words of a report.
const (
	Create  = "create"
	Update  = "update"
	Restart = "restart"
	Delete  = "delete"
)

// Release is what Helm did for one app.
type Release struct {
	// Refused is Helm's error. The objects of a refused release are not read.
	Refused string `json:"refused,omitempty"`
	// Objects gives the action on each object that changed, by its ObjectName.
	Objects map[string]string `json:"objects,omitempty"`
}

// ObjectName gives "Deployment shop/web", or "ClusterRole reader" for an object in no namespace.
func ObjectName(kind, namespace, name string) string { return kind + " " + path.Join(namespace, name) }

// Objects is one reading of an app's objects, by their ObjectName.
type Objects map[string]Fields

// Add reads an object or a list, as kubectl prints it, and leaves out what is being deleted.
func (o Objects) Add(printed []byte) error {
	var object struct {
		Kind     string
		Metadata struct{ Name, Namespace, DeletionTimestamp string }
		Items    []json.RawMessage
	}
	if err := json.Unmarshal(printed, &object); err != nil {
		return err
	}
	for _, item := range object.Items {
		if err := o.Add(item); err != nil {
			return err
		}
	}
	if object.Kind == "List" || object.Metadata.DeletionTimestamp != "" {
		return nil
	}
	fields, err := FieldsOf(printed)
	o[ObjectName(object.Kind, object.Metadata.Namespace, object.Metadata.Name)] = fields
	return err
}

// ActionsSince compares two readings. A workload restarts if its pod template differs.
func (o Objects) ActionsSince(before Objects) map[string]string {
	actions := map[string]string{}
	for name := range before {
		if _, exists := o[name]; !exists {
			actions[name] = Delete
		}
	}
	for name, now := range o {
		switch was, existed := before[name]; {
		case !existed:
			actions[name] = Create
		case !reflect.DeepEqual(was.podTemplate(), now.podTemplate()):
			actions[name] = Restart
		case !reflect.DeepEqual(was, now):
			actions[name] = Update
		}
	}
	return actions
}

func (f Fields) podTemplate() Fields { return f.Children["spec"].Children["template"] }
