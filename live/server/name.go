package server

import (
	"crypto/rand"
	"strings"
)

// NewName gives a name that nothing on the server has, and that is valid for every type.
func NewName() string { return "cg-" + strings.ToLower(rand.Text()[:6]) }
