package render

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"
	"text/template"
	"time"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
)

const announceFunction = "cattleguardStartsFile"

// assumptions stand in for what a template can learn beside its values. Two renderings under the same ones give the same text.
type assumptions struct {
	// luck picks what the random functions return.
	luck int
	// known are the objects that a lookup finds. With othersExist, it finds an empty one under any other name.
	known       objects.Set
	othersExist bool
}

// observations say which template files asked for more than their values.
type observations struct {
	file   string
	random map[string]bool
	// asked has every lookup, and unanswered those of objects that are not known. A list has no name.
	asked      map[string]bool
	unanswered map[string][]objects.Key
}

// certificate has the fields of the one that Sprig's functions return.
type certificate struct{ Cert, Key string }

var started = time.Now()

func (a assumptions) functions(apis objects.APIs, seen *observations) template.FuncMap {
	pick := func(choices string) string {
		seen.random[seen.file] = true
		return choices[a.luck : a.luck+1]
	}
	letters := func(count int) string { return strings.Repeat(pick("qz"), max(count, 0)) }
	generate := func(...any) certificate { return certificate{Cert: letters(64), Key: letters(64)} }
	return template.FuncMap{
		announceFunction: func(scope any) string {
			seen.announce(scope)
			return ""
		},
		"lookup": func(apiVersion, kind, namespace, name string) map[string]any {
			return a.lookup(apis.Place(apiVersion, kind, namespace, name), seen)
		},
		"randAlpha": letters, "randAlphaNum": letters, "randAscii": letters,
		"randNumeric": func(count int) string { return strings.Repeat(pick("12"), max(count, 0)) },
		"randBytes":   func(count int) string { return base64.StdEncoding.EncodeToString([]byte(letters(count))) },
		"randInt":     func(lowest, _ int) int { return lowest },
		"shuffle":     func(text string) string { return text },
		"uuidv4":      func() string { return "00000000-0000-4000-8000-00000000000" + pick("ab") },
		"now": func() time.Time {
			seen.random[seen.file] = true
			return started.Add(time.Duration(a.luck) * time.Minute)
		},
		"bcrypt":        func(password string) string { return letters(8) + password },
		"htpasswd":      func(user, password string) string { return user + ":" + letters(8) + password },
		"encryptAES":    func(_, text string) string { return base64.StdEncoding.EncodeToString([]byte(letters(8) + text)) },
		"genPrivateKey": func(string) string { return letters(64) },
		"genCA":         generate, "genCAWithKey": generate, "genSelfSignedCert": generate, "genSelfSignedCertWithKey": generate,
		"genSignedCert": generate, "genSignedCertWithKey": generate,
		"buildCustomCert": func(cert, key string) certificate { return certificate{Cert: cert, Key: key} },
		"keys":            sortedKeys, "values": sortedValues,
	}
}

// announce goes by .Template, which names the outermost file also while that includes another.
func (o *observations) announce(scope any) {
	top, _ := scope.(common.Values)
	template, _ := top["Template"].(common.Values)
	if name, isNamed := template["Name"].(string); isNamed {
		o.file = name
	}
}

func (a assumptions) lookup(wanted *objects.Object, seen *observations) map[string]any {
	seen.asked[seen.file] = true
	if found := a.known[wanted.Key]; found != nil {
		return found.Stored()
	}
	seen.unanswered[seen.file] = append(seen.unanswered[seen.file], wanted.Key)
	other := map[string]any{
		"apiVersion": wanted.APIVersion, "kind": wanted.Kind, "data": map[string]any{}, "spec": map[string]any{}, "status": map[string]any{},
		"metadata": map[string]any{"name": wanted.Name, "namespace": wanted.Namespace, "labels": map[string]any{}, "annotations": map[string]any{}},
	}
	switch isList := wanted.Name == ""; {
	case isList && a.othersExist:
		return map[string]any{"kind": "List", "items": []any{other}}
	case isList:
		return map[string]any{"kind": "List", "items": []any{}}
	case a.othersExist:
		return other
	}
	return map[string]any{}
}

// sortedKeys and sortedValues take the place of Sprig's, whose order differs from call to call.
func sortedKeys(dictionaries ...map[string]any) []string {
	keys := []string{}
	for _, dictionary := range dictionaries {
		keys = append(keys, slices.Sorted(maps.Keys(dictionary))...)
	}
	return keys
}

func sortedValues(dictionary map[string]any) []any {
	values := []any{}
	for _, key := range sortedKeys(dictionary) {
		values = append(values, dictionary[key])
	}
	return values
}
