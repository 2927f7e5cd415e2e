package secret

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// Redactor hides the secrets in decoded JSON, in place.
type Redactor struct {
	vault *Vault
	kinds map[string]fieldKind
}

// Redactor returns a redactor that files what it hides in v.
func (v *Vault) Redactor() *Redactor {
	return &Redactor{vault: v, kinds: map[string]fieldKind{}}
}

// Resource hides a resource's known secret fields, and what any of Terraform's masks marks.
func (r *Redactor) Resource(resourceType string, values any, masks ...any) any {
	for _, mask := range masks {
		values = r.Marked(values, mask)
	}
	payloads := strings.HasPrefix(resourceType, "rancher2_") || strings.HasPrefix(resourceType, "helm_")
	values = r.named("", values, payloads)
	// Terraform marks a certificate's key only from 0.15 on, and "key" is an ordinary name elsewhere.
	if fields, ok := values.(map[string]any); ok && fields["key"] != nil && resourceType == "rancher2_certificate" {
		fields["key"] = r.All(fields["key"])
	}
	return values
}

// Field hides value if its name, or the name of a field inside it, is that of a credential.
func (r *Redactor) Field(name string, value any) any {
	return r.named(name, value, false)
}

// All hides every leaf of value and keeps its shape.
func (r *Redactor) All(value any) any {
	if text, ok := value.(string); ok {
		return r.vault.Hide(text)
	}
	return r.leaves("", value, true)
}

// Copies hides each string in value that equals a secret, however short.
func (r *Redactor) Copies(value any) any {
	if text, ok := value.(string); ok {
		return r.vault.Conceal(text)
	}
	return eachChild("", value, func(_ string, child any) any { return r.Copies(child) })
}

// Marked hides what one of Terraform's masks marks.
func (r *Redactor) Marked(value, mask any) any {
	switch mask := mask.(type) {
	case bool:
		if mask {
			return r.All(value)
		}
	case map[string]any:
		fields, _ := value.(map[string]any)
		for name, inner := range mask {
			if field, ok := fields[name]; ok {
				fields[name] = r.Marked(field, inner)
			}
		}
	case []any:
		items, _ := value.([]any)
		for i := range min(len(items), len(mask)) {
			items[i] = r.Marked(items[i], mask[i])
		}
	}
	return value
}

func (r *Redactor) named(name string, value any, payloads bool) any {
	switch value.(type) {
	case string, map[string]any, []any:
	default:
		return value
	}
	kind := r.kind(name)
	// A block named "secret" only points to one.
	if kind == credential && isBlock(value) {
		name, kind = "", ordinary
	}
	if name == "agent_env_vars" && isBlock(value) {
		return eachChild(name, value, func(_ string, variable any) any { return r.variable(variable) })
	}
	if kind == credential || kind == payload && payloads {
		return r.leaves(name, value, false)
	}
	if text, ok := value.(string); ok {
		// The URL itself stays, for rules to compare.
		r.vault.HidePasswords(text)
		if kind == settings && payloads {
			return r.settings(text)
		}
		return r.flag(value, text)
	}
	return eachChild(name, value, func(name string, child any) any { return r.named(name, child, payloads) })
}

// variable hides an environment variable's value, and leaves its name.
func (r *Redactor) variable(block any) any {
	fields, _ := block.(map[string]any)
	name, _ := fields["name"].(string)
	if value, set := fields["value"]; set && !slices.Contains(publicVariables, strings.ToUpper(name)) {
		fields["value"] = r.leaves(name, value, false)
	}
	return block
}

func isBlock(value any) bool {
	items, _ := value.([]any)
	if len(items) == 0 {
		return false
	}
	_, isObject := items[0].(map[string]any)
	return isObject
}

func (r *Redactor) leaves(name string, value any, numbersToo bool) any {
	switch leaf := value.(type) {
	case nil:
		return nil
	case map[string]any, []any:
		return eachChild(name, value, func(name string, child any) any { return r.leaves(name, child, numbersToo) })
	case string:
		return r.vault.add(leaf, r.kind(name) == credential || !isPlainName(leaf))
	}
	if numbersToo {
		return r.vault.add(fmt.Sprint(value), false)
	}
	return value
}

// flag hides the value in a command-line argument such as "etcd-s3-secret-key=...".
func (r *Redactor) flag(original any, text string) any {
	name, value, found := strings.Cut(text, "=")
	if !found || len(name) > 64 || kindOf(name) != credential {
		return original
	}
	return name + "=" + r.vault.Hide(value)
}

// settings hides the credentials inside a YAML document, and leaves the rest readable.
func (r *Redactor) settings(text string) string {
	if !r.namesCredential(text) {
		return text
	}
	var document map[string]any
	if yaml.Unmarshal([]byte(text), &document) != nil {
		return r.vault.Hide(text)
	}
	rewritten, err := yaml.Marshal(r.Settings(document))
	if err != nil {
		return r.vault.Hide(text)
	}
	return string(rewritten)
}

// Settings hides the credentials in a parsed document. An embedded file that has one, as a cloud
// provider's does, is hidden whole.
func (r *Redactor) Settings(document map[string]any) map[string]any {
	for name, value := range document {
		if embedded, ok := value.(string); ok && strings.Contains(embedded, "\n") && r.namesCredential(embedded) {
			document[name] = r.vault.Hide(embedded)
		}
	}
	r.named("", document, false)
	return document
}

func (r *Redactor) namesCredential(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(" \t\r\n:=\"'{,", c) }) {
		if r.kind(word) == credential {
			return true
		}
	}
	return false
}

func (r *Redactor) kind(name string) fieldKind {
	kind, ok := r.kinds[name]
	if !ok {
		kind = kindOf(name)
		r.kinds[name] = kind
	}
	return kind
}

// eachChild replaces a container's children. List items go by the list's own name.
func eachChild(name string, value any, replace func(name string, child any) any) any {
	switch container := value.(type) {
	case map[string]any:
		for key, child := range container {
			container[key] = replace(key, child)
		}
	case []any:
		for i, child := range container {
			container[i] = replace(name, child)
		}
	}
	return value
}
