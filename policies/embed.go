// Package policies holds the built-in rules and the library that they share.
package policies

import "embed"

//go:generate go test ../internal/policy -run Current -update

// FS holds the rules and the library, without the rules' tests.
//
//go:embed lib/*.rego */*/rule.rego
var FS embed.FS

// Compiled is a cache of FS after compiling, which `go generate` renews.
//
//go:embed compiled.cache
var Compiled string
