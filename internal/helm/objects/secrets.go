package objects

import (
	"encoding/base64"
	"maps"
	"strings"
)

// Stored is a copy of the object with a Secret's stringData moved into its data, as the API server keeps it.
func (o *Object) Stored() map[string]any {
	content := o.Content()
	plain, _ := content["stringData"].(fields)
	if len(plain) == 0 {
		return content
	}
	data, _ := content["data"].(fields)
	encoded := fields{}
	maps.Copy(encoded, data)
	for key := range plain {
		encoded[key] = base64.StdEncoding.EncodeToString([]byte(textAt(plain, key)))
	}
	content["data"] = encoded
	delete(content, "stringData")
	return content
}

// SecretValues lists what the Secrets among some objects hold.
func SecretValues(objects []*Object) (values []string) {
	for _, object := range objects {
		if object.Kind != "Secret" {
			continue
		}
		data, _ := object.Stored()["data"].(fields)
		for key := range data {
			decoded, _ := base64.StdEncoding.DecodeString(textAt(data, key))
			values = append(values, strings.TrimSpace(string(decoded)))
		}
	}
	return values
}

// Rewrite passes through hide every text in a change that a chart's values can choose freely.
func (c *Change) Rewrite(hide func(string) string) {
	c.Name, c.Namespace = hide(c.Name), hide(c.Namespace)
	for i, key := range c.NeededBy {
		c.NeededBy[i].Name, c.NeededBy[i].Namespace = hide(key.Name), hide(key.Namespace)
	}
	for path, edit := range c.Edits {
		for _, side := range []*any{&edit.Before, &edit.After} {
			if text, isText := (*side).(string); isText && (strings.HasSuffix(strings.ToLower(path), "name") || path == "spec.clusterIP" || path == "provisioner") {
				*side = hide(text)
			}
		}
		c.Edits[path] = edit
	}
	for _, outline := range []*Outline{c.Before, c.After} {
		if outline != nil {
			outline.rewrite(hide)
		}
	}
}

func (o *Outline) rewrite(hide func(string) string) {
	for _, texts := range [][]string{o.Mounts, o.Hosts, o.SecureHosts} {
		for i := range texts {
			texts[i] = hide(texts[i])
		}
	}
	for container, image := range o.Images {
		o.Images[container] = hide(image)
	}
	for i, subject := range o.Subjects {
		o.Subjects[i].Name, o.Subjects[i].Namespace = hide(subject.Name), hide(subject.Namespace)
	}
	if o.Role != nil {
		o.Role.Name = hide(o.Role.Name)
	}
	o.Claims, o.Webhooks = withKeysHidden(o.Claims, hide), withKeysHidden(o.Webhooks, hide)
}

func withKeysHidden(byName map[string]string, hide func(string) string) map[string]string {
	if byName == nil {
		return nil
	}
	hidden := make(map[string]string, len(byName))
	for name, value := range byName {
		hidden[hide(name)] = value
	}
	return hidden
}
