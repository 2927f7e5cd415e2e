package secret

import (
	"fmt"
	"slices"
	"strings"
)

// publicKeys are the keys of Helm values and manifests whose strings are no secret, with case and separators gone.
var publicKeys = []string{
	"image", "repository", "registry", "tag", "version", "pullpolicy", "imagepullpolicy", "systemdefaultregistry",
	"cpu", "memory", "storage", "ephemeralstorage", "size", "storageclass", "storageclassname", "accessmode", "accessmodes", "reclaimpolicy",
	"retention", "retentionsize", "schedule", "interval", "scrapeinterval", "timeout", "loglevel",
	"apiversion", "kind", "namespace", "ingressclassname", "priorityclassname", "externaltrafficpolicy", "hostname", "host", "hosts",
	"type", "mode", "protocol", "routingmode", "kubeproxyreplacement", "effect", "operator", "verbs", "apigroups",
}

// Helm swaps a digest for each value in a parsed document that a report may not show: all of them if it is
// marked, and otherwise a credential's, a Secret's data, and any string whose key is not known to be public.
func (r *Redactor) Helm(document map[string]any, isMarked bool) map[string]any {
	r.helmValue("", document, isMarked)
	return document
}

func (r *Redactor) helmValue(key string, value any, isSecret bool) any {
	folded := separators.Replace(strings.ToLower(key))
	isSecret = isSecret || r.kind(key) == credential || slices.Contains(secretBlocks, folded)
	switch value := value.(type) {
	case nil:
		return nil
	case map[string]any, []any:
		return eachChild(key, value, func(key string, child any) any { return r.helmValue(key, child, isSecret) })
	case string:
		isSecret = isSecret || value != "" && !slices.Contains(publicKeys, folded)
	}
	if isSecret {
		return r.vault.digestOf(fmt.Sprint(value))
	}
	return value
}

// secretBlocks hold secrets under keys of any name.
var secretBlocks = []string{"data", "stringdata", "secrets", "credentials", "env", "extraenv"}
