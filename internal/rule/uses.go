package rule

import "github.com/open-policy-agent/opa/v1/ast"

var libraryPackage = ast.MustParseRef("data.cattleguard.lib")

// packagesNamedBy lists the library's packages that the modules import or refer to.
func packagesNamedBy(modules []*ast.Module) (named []string) {
	for _, module := range modules {
		ast.WalkRefs(module, func(ref ast.Ref) bool {
			named = append(named, packagesAt(ref)...)
			return false
		})
	}
	return named
}

// packagesAt lists the library's packages that a reference from data down can reach.
func packagesAt(ref ast.Ref) []string {
	switch prefix := ref.GroundPrefix(); {
	case len(prefix) > len(libraryPackage) && prefix.HasPrefix(libraryPackage):
		name, _ := prefix[len(libraryPackage)].Value.(ast.String)
		return []string{string(name)}
	case len(prefix) > 1 && libraryPackage.HasPrefix(prefix):
		return sortedKeys(libraryFiles())
	}
	return nil
}
