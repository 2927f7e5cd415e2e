// Package policies holds the built-in rules, the library that they share, and the tables of attributes.
package policies

import "embed"

//go:generate go test ../internal/engine -run DocsAreCurrent -update

// FS holds all of that.
//
//go:embed lib */*/*.rego account/*.rego attributes/*.yaml
var FS embed.FS
