package membership

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
)

// likeness is what a server and a node have in common. A greater one is surer.
type likeness int

const (
	samePrivateAddress likeness = 1 << iota
	sameName
	sameToken
	samePublicAddress
	sameCloudID
)

// isSingle is true for a name alone, or a private address alone.
func (l likeness) isSingle() bool {
	return l == samePrivateAddress || l == sameName
}

func (l likeness) signs() (signs []string) {
	for i, sign := range []string{"private address", "name", "registration command", "public address", "id"} {
		if l&(1<<i) != 0 {
			signs = append(signs, sign)
		}
	}
	return signs
}

func compare(s *plan.Server, n *node) (l likeness) {
	if s.ID != "" && s.ID == n.cloudID {
		l |= sameCloudID
	}
	for _, name := range n.names {
		// A deposed server's name has gone to its successor.
		if s.Deposed == "" && slices.ContainsFunc(s.Names, func(own string) bool { return isSameName(own, name) }) {
			l |= sameName
		}
	}
	for _, address := range n.addresses {
		switch {
		case !slices.Contains(s.Addresses, address):
		case isPrivate(address):
			l |= samePrivateAddress
		default:
			l |= samePublicAddress
		}
	}
	return l
}

// differ is true if the node has an id or an address, and the server has another of that kind.
func differ(s *plan.Server, n *node) bool {
	if s.ID != "" && n.cloudID != "" && s.ID != n.cloudID {
		return true
	}
	return slices.ContainsFunc(n.addresses, func(address netip.Addr) bool {
		return !slices.Contains(s.Addresses, address) && slices.ContainsFunc(s.Addresses, func(own netip.Addr) bool { return isSameKind(own, address) })
	})
}

// isSameName takes "web" for "web.example.com", but not "web.test" for "web.prod".
func isSameName(a, b string) bool {
	return a == b || a == shortName(b) || shortName(a) == b
}

func shortName(name string) string {
	short, _, _ := strings.Cut(name, ".")
	return short
}

var carrierGradeNAT = netip.MustParsePrefix("100.64.0.0/10")

func isPrivate(address netip.Addr) bool {
	return address.IsPrivate() || carrierGradeNAT.Contains(address)
}

func isSameKind(a, b netip.Addr) bool {
	return a.Is4() == b.Is4() && isPrivate(a) == isPrivate(b)
}

// lookupKeys are the words under which a server finds the nodes that are worth comparing.
func lookupKeys(id string, names []string, addresses []netip.Addr) (keys []string) {
	if id != "" {
		keys = append(keys, id)
	}
	for _, name := range names {
		keys = append(keys, shortName(name))
	}
	for _, address := range addresses {
		keys = append(keys, address.String())
	}
	return keys
}
