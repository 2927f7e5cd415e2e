package textio

import (
	"errors"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/util/yaml"
)

// MaxYAMLBytes bounds the YAML strings that are parsed. Rancher stores a whole cluster in less.
const MaxYAMLBytes = 1 << 20

// YAMLObjects is YAMLStream for a text from a plan, and fails for one that is too large.
func YAMLObjects(text string) (objects []map[string]any, ok bool) {
	if len(text) > MaxYAMLBytes {
		return nil, false
	}
	objects, err := YAMLStream(text)
	return objects, err == nil
}

// YAMLStream parses documents as Kubernetes does, and leaves out the empty ones. It fails unless all the others are mappings.
func YAMLStream(text string) (objects []map[string]any, err error) {
	decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(text), 4096)
	for {
		var object map[string]any
		switch err := decoder.Decode(&object); {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			return nil, err
		case len(object) > 0:
			objects = append(objects, object)
		}
	}
}
