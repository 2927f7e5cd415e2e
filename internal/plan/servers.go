package plan

import (
	"net/netip"
	"slices"
	"strings"
)

// Server is another provider's machine, as it is now or, if it is new, as it will be. Its Change has no values.
type Server struct {
	Change
	// Names are in lower case. NameMarked is true if no report may show them.
	Names      []string     `json:"names"`
	NameMarked bool         `json:"name_marked"`
	Addresses  []netip.Addr `json:"addresses"`
	// Token is the digest of the token in its registration command, and Roles is empty if that leaves them open.
	Token string `json:"token"`
	Roles Roles  `json:"roles"`

	// pointers are the ids and hashes that stand in place of its user data, and hiddenData the attributes that hold those.
	pointers, hiddenData []string
}

// IsRegistered is true if the server carries a registration command.
func (s *Server) IsRegistered() bool {
	return s.Token != ""
}

func (g *gatherer) destroysServer() bool {
	return slices.ContainsFunc(g.Servers, func(s *Server) bool { return s.Action.Destroys() })
}

func (g *gatherer) addServer(r *otherChange) {
	kind, values := serverTypes[r.Type].withCommon(), r.Change.Before
	if values == nil {
		values = r.Change.After
	}
	s := &Server{Change: r.change(), NameMarked: r.marks(kind.names)}
	s.identify(textsAt(values, kind.names), textsAt(values, kind.addresses))
	var data []string
	for path := range strings.FieldsSeq(kind.data) {
		texts := textsAt(values, path)
		data = append(data, texts...)
		if len(texts) > 0 && !slices.ContainsFunc(texts, isScript) {
			s.pointers, s.hiddenData = append(s.pointers, texts...), append(s.hiddenData, topLevel(path))
		}
	}
	if found, ok := findCommand(data); ok {
		s.Token, s.Roles = g.vault.Hide(found.token), found.roles
		// A report shows the first name, and nothing from the user data.
		s.NameMarked = s.NameMarked || len(s.Names) == 0
		s.identify(found.names, found.addresses)
	}
	g.Servers = append(g.Servers, s)
}

// isScript tells user data from a hash of it, or an id.
func isScript(text string) bool {
	const longestID = 256
	return len(text) > longestID || strings.ContainsAny(text, " \n")
}

func (s *Server) identify(names, addresses []string) {
	for _, name := range names {
		s.Names = append(s.Names, strings.ToLower(name))
	}
	for _, text := range addresses {
		if address, ok := ParseHostAddress(text); ok {
			s.Addresses = append(s.Addresses, address)
		}
	}
}

// ParseHostAddress reads an address by which others can reach a machine, also from "[fd00::5]" and "ip=10.0.0.5/24,gw=10.0.0.1".
func ParseHostAddress(text string) (netip.Addr, bool) {
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "ip="), "/")
	address, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return address, err == nil && address.IsGlobalUnicast()
}

// carrier is a registration command that another resource holds for a server.
type carrier struct {
	token    string
	roles    Roles
	links    []string
	isRunner bool
}

func (g *gatherer) addCarrier(r *otherChange) {
	kind := carrierTypes[r.Type]
	if found, ok := findCommand(textsAt(r.Change.Before, kind.data)); ok {
		links := slices.DeleteFunc(textsAt(r.Change.Before, kind.links), isScript)
		g.carriers = append(g.carriers, carrier{g.vault.Hide(found.token), found.roles, links, kind.isRunner})
	}
}

func (g *gatherer) registerByCarriers() {
	byLink := map[string][]*Server{}
	for _, s := range g.Servers {
		links := append([]string{s.ID}, s.pointers...)
		for _, address := range s.Addresses {
			links = append(links, address.String())
		}
		for _, link := range links {
			byLink[link] = append(byLink[link], s)
		}
	}
	for _, c := range g.carriers {
		linked := map[*Server]bool{}
		for _, link := range c.links {
			for _, s := range byLink[link] {
				linked[s] = true
			}
		}
		// A runner that names several servers does not say on which of them it runs.
		if c.isRunner && len(linked) > 1 {
			continue
		}
		for s := range linked {
			if !s.IsRegistered() {
				s.Token, s.Roles = c.token, c.roles
			}
		}
	}
}
