package plan

import (
	"encoding/base64"
	"slices"
	"unicode/utf8"
)

// Content is what Kubernetes validates of a data map's values, which rules see only as digests.
type Content struct {
	// Oversized stands in for the size, which would tell a secret's length.
	Oversized bool `json:"oversized"`
	// NotBase64 and NotJSON list the keys whose values do not have that form.
	NotBase64 []string `json:"not_base64"`
	NotJSON   []string `json:"not_json"`
}

const maxDataBytes = 1 << 20

// describeContent must run before the values become digests. Data that stays as it is has been accepted already.
func (c *Change) describeContent() {
	data, _ := c.After["data"].(map[string]any)
	size := 0
	for key, value := range data {
		text, known := value.(string)
		if !known {
			continue
		}
		decoded, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			c.Content.NotBase64 = append(c.Content.NotBase64, key)
		}
		// This type alone takes its data encoded.
		if c.Type == "rancher2_secret" {
			text = string(decoded)
		}
		size += len(text)
		if unmarshal([]byte(text), &struct{}{}) != nil {
			c.Content.NotJSON = append(c.Content.NotJSON, key)
		}
	}
	c.Content.Oversized = size > maxDataBytes
	slices.Sort(c.Content.NotBase64)
	slices.Sort(c.Content.NotJSON)
}

// describePassword keeps what Rancher validates of a password, before that becomes a digest.
func (c *Change) describePassword(unchanged []string) {
	after := func(name string) string {
		values := c.After
		if slices.Contains(unchanged, name) {
			values = c.Before
		}
		text, _ := values[name].(string)
		return text
	}
	password := after("password")
	c.PasswordLength, c.PasswordIsName = utf8.RuneCountInString(password), password != "" && password == after("username")
}
