package plan

import (
	"slices"
	"strings"
)

// restoredSettings compares the values themselves, so it must run before secrets become digests.
func (c *Change) restoredSettings(lastApplied map[string]any) map[string]bool {
	if c.Action != Update || !c.Drifted[globalSettings] && !c.Drifted[selectorSettings] || c.After["rke_config"] == nil {
		return nil
	}
	differs, restored := drift(lastApplied, c.After), map[string]bool{}
	for path := range c.Drifted {
		isSetting := slices.ContainsFunc(documentPaths, func(document string) bool { return strings.HasPrefix(path, document+".") })
		if isSetting && !differs[path] {
			restored[path] = true
		}
	}
	return restored
}
