package objects

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	strictjson "sigs.k8s.io/json"
)

// decoded is an object as the API server reads it.
type decoded struct {
	*Object
	// typed is nil for a kind that is not Kubernetes' own, and for content that does not fit its kind.
	typed runtime.Object
	// normal is the content with quantities in one form, and without what the API would fill in itself.
	normal fields
	// misfit says why the content does not fit its kind.
	misfit  *Fault
	unknown []string
}

func (o *Object) decode() decoded {
	d := decoded{Object: o, normal: o.content}
	if typed, err := newTyped(o); err == nil {
		text, _ := json.Marshal(o.content)
		if ignored, err := strictjson.UnmarshalStrict(text, typed, strictjson.DisallowUnknownFields); err != nil {
			d.misfit = misfitOf(err)
		} else if normal, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed); err == nil {
			d.typed, d.normal, d.unknown = typed, normal, pathsOf(ignored)
		}
	}
	if d.typed == nil {
		d.normal, _ = withoutNulls(o.content).(fields)
	} else if o.Kind != "CustomResourceDefinition" {
		dropDefaults(d.normal)
	}
	return d
}

func newTyped(o *Object) (runtime.Object, error) {
	kind := schema.FromAPIVersionAndKind(o.APIVersion, o.Kind)
	if kind == apiextensions.SchemeGroupVersion.WithKind("CustomResourceDefinition") {
		return &apiextensions.CustomResourceDefinition{}, nil
	}
	return scheme.Scheme.New(kind)
}

func (o *Object) isCustom() bool {
	return !scheme.Scheme.IsGroupRegistered(o.Group) && o.Group != apiextensions.GroupName && o.Group != "apiregistration.k8s.io"
}

// misfitOf quotes no part of the error, since that can hold the value.
func misfitOf(err error) *Fault {
	if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); isWrongType {
		given, _, _ := strings.Cut(wrong.Value, " ")
		return &Fault{Path: wrong.Field, Why: fmt.Sprintf("must be %s, and is given %s", wantedForm(wrong.Type), givenForms[given])}
	}
	if errors.Is(err, resource.ErrFormatWrong) || errors.Is(err, resource.ErrSuffix) || errors.Is(err, resource.ErrNumeric) {
		return &Fault{Why: "has an amount that is not written like 500m, 2 or 1Gi"}
	}
	return &Fault{Why: "has a value that is not in the form that its field takes"}
}

var givenForms = map[string]string{"string": "text", "number": "a number", "bool": "true or false", "array": "a list", "object": "a map"}

func wantedForm(wanted reflect.Type) string {
	switch wanted.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "a map"
	}
	return "a whole number"
}

func pathsOf(unknownFields []error) (paths []string) {
	for _, err := range unknownFields {
		if field, hasPath := errors.AsType[strictjson.FieldError](err); hasPath {
			paths = append(paths, field.FieldPath())
		}
	}
	return paths
}

func withoutNulls(value any) any {
	object, isObject := value.(fields)
	if !isObject {
		return value
	}
	kept := make(fields, len(object))
	for name, field := range object {
		if field != nil {
			kept[name] = withoutNulls(field)
		}
	}
	return kept
}

// defaults are what the API server fills in. Writing one out, or leaving it out, changes nothing.
var defaults = map[string]string{
	"completionMode": "NonIndexed", "defaultMode": "420", "dnsPolicy": "ClusterFirst", "failureThreshold": "3", "periodSeconds": "10",
	"podManagementPolicy": "OrderedReady", "protocol": "TCP", "reclaimPolicy": "Delete", "resources": "{}", "restartPolicy": "Always",
	"schedulerName": "default-scheduler", "scheme": "HTTP", "securityContext": "{}", "successThreshold": "1",
	"terminationGracePeriodSeconds": "30", "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
	"timeoutSeconds": "1", "volumeBindingMode": "Immediate", "volumeMode": "Filesystem",
}

// freeForm fields have keys of the author's own choice.
var freeForm = map[string]bool{"annotations": true, "labels": true, "matchLabels": true, "data": true, "stringData": true, "parameters": true}

func dropDefaults(object fields) {
	delete(object, "status")
	for _, claim := range listAt(object, "volumeClaimTemplates") {
		delete(claim, "apiVersion")
		delete(claim, "kind")
	}
	for name, value := range object {
		if inner, isObject := value.(fields); isObject && !freeForm[name] {
			dropDefaults(inner)
		}
		for _, member := range listAt(object, name) {
			dropDefaults(member)
		}
		if wanted, hasDefault := defaults[name]; value == nil || hasDefault && written(value) == wanted {
			delete(object, name)
		}
	}
}

func written(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case fields:
		if len(value) == 0 {
			return "{}"
		}
	}
	return ""
}
