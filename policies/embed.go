// Package policies holds the built-in rules and the library that they share.
package policies

import "embed"

// FS holds the rules and the library, without the rules' tests.
//
//go:embed lib/*.rego */*/rule.rego
var FS embed.FS
