package plan

import "github.com/cattleguard/cattleguard/internal/secret"

// Redact hides the secrets of a change that a test made up, as reading a plan does, and compares its sides.
func (c *Change) Redact(vault *secret.Vault) {
	redactor := vault.Redactor()
	c.readHelm(redactor, &decodedChange{})
	for _, values := range []map[string]any{c.Before, c.After, c.Config} {
		redactor.Resource(c.Type, values)
	}
	c.Compare()
}
