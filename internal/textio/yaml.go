package textio

import (
	"errors"
	"io"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// MaxYAMLBytes bounds the YAML strings that are parsed. Rancher stores a whole cluster in less.
const MaxYAMLBytes = 1 << 20

// YAMLObjects parses a YAML stream, and leaves out its empty documents. It fails unless all the others are mappings.
func YAMLObjects(text string) (objects []map[string]any, ok bool) {
	if len(text) > MaxYAMLBytes {
		return nil, false
	}
	decoder := yamlnode.NewDecoder(strings.NewReader(text))
	for {
		var node yamlnode.Node
		if err := decoder.Decode(&node); err != nil {
			return objects, errors.Is(err, io.EOF)
		}
		// The second parser gives the types that JSON has, as Kubernetes and Helm read them.
		var object map[string]any
		if single, err := yamlnode.Marshal(&node); err != nil || yaml.Unmarshal(single, &object) != nil {
			return nil, false
		}
		if len(object) > 0 {
			objects = append(objects, object)
		}
	}
}
