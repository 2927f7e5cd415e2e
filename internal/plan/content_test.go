package plan

import (
	"encoding/base64"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestContentIsDescribedBeforeItIsHidden(t *testing.T) {
	full := strings.Repeat(" ", maxDataBytes)
	encoded := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	a := []string{"a"}
	for name, test := range map[string]struct {
		resourceType, value string
		want                Content
	}{
		"plain text":           {"rancher2_secret_v2", "two words", Content{NotBase64: a, NotJSON: a}},
		"a JSON object":        {"rancher2_secret_v2", `{"auths": {}}`, Content{NotBase64: a}},
		"a JSON list":          {"rancher2_secret_v2", `[]`, Content{NotBase64: a, NotJSON: a}},
		"JSON, encoded":        {"rancher2_secret_v2", encoded("{}"), Content{NotJSON: a}},
		"base64 in lines":      {"rancher2_secret", "e3\n0=\n", Content{}},
		"at the limit":         {"rancher2_config_map_v2", full, Content{NotBase64: a, NotJSON: a}},
		"above it":             {"rancher2_config_map_v2", full + " ", Content{Oversized: true, NotBase64: a, NotJSON: a}},
		"at it, once decoded":  {"rancher2_secret", encoded(full), Content{NotJSON: a}},
		"above it, if decoded": {"rancher2_secret", encoded(full + " "), Content{Oversized: true, NotJSON: a}},
	} {
		text := planWith(fmt.Sprintf(`"actions": ["create"], "after": {"data": {"a": %q}}, "after_unknown": {"data": {"b": true}}`, test.value))
		if got := onlyChange(t, strings.ReplaceAll(text, "rancher2_project", test.resourceType)).Content; !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}
