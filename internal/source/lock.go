package source

import (
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Lock is what .terraform.lock.hcl says. It is empty if there is no such file.
type Lock struct {
	// ProviderVersion is the rancher2 provider's.
	ProviderVersion string
	// OpenTofu is true if OpenTofu wrote the file.
	OpenTofu bool
}

// Lock reads the module's lock file.
func (m *Module) Lock() Lock {
	var lock Lock
	schema := &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "provider", LabelNames: []string{"address"}}}}
	for _, block := range blocksIn(filepath.Join(m.Dir, lockFile), schema) {
		lock.OpenTofu = lock.OpenTofu || strings.Contains(block.Labels[0], "opentofu")
		if strings.HasSuffix(block.Labels[0], "/rancher2") {
			lock.ProviderVersion = literalString(block.Body, "version")
		}
	}
	return lock
}
