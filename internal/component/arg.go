package component

import (
	"regexp"
	"strings"
)

// Arg is one item of a flag list.
type Arg struct {
	// Name has no dashes before it, and hyphens for underscores, as the Kubernetes components read it.
	Name string
	// Value is "true" for a bare flag.
	Value string
	// Operator is "=", "+=" or "-=", and "" for a bare flag.
	Operator string
	// HasUnderscores is true if the name was written with them.
	HasUnderscores bool
	// IsOpaque is true if a part of the value is secret, or not known until apply.
	IsOpaque bool
}

// RKE2 and K3s take off two dashes, cut at the first "=", and trim no spaces. For etcd they take off any
// number of dashes, and the rest is a key of its config file.
var (
	flagPattern    = regexp.MustCompile(`(?s)^(?:--)?([a-zA-Z][\w-]{0,95}?)(?:([+-]?=)(.*))?$`)
	etcdKeyPattern = regexp.MustCompile(`(?s)^-*([a-zA-Z][\w-]{0,95}?)(?:([+-]?=)(.*))?$`)
)

// ParseArg fails for an item that cannot be a flag of any version.
func (n Name) ParseArg(item string) (Arg, bool) {
	pattern := flagPattern
	if n == Etcd {
		pattern = etcdKeyPattern
	}
	parts := pattern.FindStringSubmatch(item)
	if parts == nil {
		return Arg{}, false
	}
	arg := Arg{Name: parts[1], Operator: parts[2], Value: parts[3], HasUnderscores: strings.Contains(parts[1], "_")}
	if n != Etcd {
		arg.Name = strings.ReplaceAll(arg.Name, "_", "-")
	}
	if arg.Operator == "" {
		arg.Value = "true"
	}
	return arg, true
}
