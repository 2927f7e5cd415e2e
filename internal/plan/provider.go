package plan

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// provider is what a rancher2 provider block says about its connection. It is only ever compared:
// the check never connects to a host, or with a token, that came from a plan.
type provider struct {
	host      string
	tokenName string
	// tokenSources are the references in the block's credentials.
	tokenSources []string
}

type providers map[string]provider

func readProviders(d *document, vault *secret.Vault) providers {
	found := providers{}
	for key, block := range d.config.providers {
		if !block.isRancher() {
			continue
		}
		address, sensitive := d.resolve(block, "api_url")
		p := provider{host: Host(address)}
		if sensitive {
			vault.Hide(p.host)
		}
		for _, name := range []string{"access_key", "secret_key", "token_key"} {
			value, _ := d.resolve(block, name)
			vault.Hide(value)
			if public, private, _ := strings.Cut(value, ":"); value != "" && name != "secret_key" {
				p.tokenName = public
				vault.Hide(private)
			}
			p.tokenSources = append(p.tokenSources, references(block.Expressions[name])...)
		}
		// A child module's required_providers entry configures nothing: it inherits.
		if block.ModuleAddress == "" || len(block.Expressions) > 0 {
			found[key] = p
		}
	}
	return found
}

func (b providerBlock) isRancher() bool {
	return b.Name == "rancher2" || strings.HasSuffix(b.FullName, "/rancher2")
}

// resolve gives a provider argument that is a literal or a root variable.
func (d *document) resolve(block providerBlock, name string) (value string, sensitive bool) {
	if text, ok := literal(block.Expressions[name]).(string); ok && text != Unknown {
		return text, false
	}
	refs := references(block.Expressions[name])
	if len(refs) != 1 || block.ModuleAddress != "" || !strings.HasPrefix(refs[0], "var.") {
		return "", false
	}
	variable := strings.TrimPrefix(refs[0], "var.")
	value, _ = d.variables[variable].Value.(string)
	return value, d.config.root.variables[variable].Sensitive
}

// hosts gives the servers that a block's provider may name. A block that is gone from the
// configuration could have used any provider.
func (p providers) hosts(block *resourceBlock) []string {
	if block != nil {
		if own, ok := p[block.ProviderKey]; ok {
			return providers{"": own}.hosts(nil)
		}
	}
	var hosts []string
	for _, each := range p {
		if each.host == "" {
			return nil
		}
		hosts = append(hosts, each.host)
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

func (p providers) signInWith(change *Change) bool {
	for _, each := range p {
		if change.ID != "" && each.tokenName == change.ID || slices.Contains(each.tokenSources, change.Address) {
			return true
		}
	}
	return false
}

// Host gives the comparable part of a server's URL, or "" for anything else.
func Host(address string) string {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return ""
	}
	switch host := strings.ToLower(parsed.Host); parsed.Scheme {
	case "https":
		return strings.TrimSuffix(host, ":443")
	case "http":
		return strings.TrimSuffix(host, ":80")
	}
	return ""
}

var exactVersion = regexp.MustCompile(`^=?\s*v?(\d+\.\d+\.\d+)$`)

func (c *configuration) pinnedVersion() string {
	for _, block := range c.providers {
		if match := exactVersion.FindStringSubmatch(block.VersionConstraint); match != nil && block.isRancher() {
			return match[1]
		}
	}
	return ""
}
