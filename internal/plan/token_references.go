package plan

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// TokenOwner is a cluster, or a data source for one, and the digest of its registration token.
type TokenOwner struct {
	Token string `json:"token"`
	// ID is the one that objects inside the cluster know it by.
	ID string `json:"id"`
	// Name is set for a data source, unless it is marked. A change has the name of any other cluster.
	Name string `json:"name"`

	address, block string
}

func (b *builder) tokenOwners(changes []*Change) (owners []TokenOwner) {
	add := func(address, resourceType, name string, values record) {
		token := values.child("cluster_registration_token").text("token")
		if token != "" && (resourceType == "rancher2_cluster_v2" || resourceType == "rancher2_cluster") {
			parsed, _ := ParseAddress(address)
			id := cmp.Or(values.text("cluster_v1_id"), values.text("id"))
			owners = append(owners, TokenOwner{b.options.Vault.Hide(token), id, name, address, parsed.String()})
		}
	}
	for _, change := range changes {
		add(change.Address, change.Type, "", change.Before)
	}
	for _, raw := range b.state {
		var source struct {
			Address string `json:"address"`
			Mode    string `json:"mode"`
			Type    string `json:"type"`
			Values  record `json:"values"`
			Marks   mask   `json:"sensitive_values"`
		}
		if !bytes.Contains(raw, []byte(`data.rancher2_cluster`)) || unmarshal(raw, &source) != nil || source.Mode != "data" {
			continue
		}
		if marksWithin(source.Marks.marks, "", "name") {
			delete(source.Values, "name")
		}
		add(source.Address, source.Type, source.Values.text("name"), source.Values)
	}
	return owners
}

// otherBlock is a block through which a registration command may reach a server.
type otherBlock struct {
	resourceBlock
	Count        any `json:"count_expression"`
	Provisioners []struct {
		Expressions any `json:"expressions"`
	} `json:"provisioners"`
}

// mayNeedOtherBlocks is false once the plan has shown that no server goes, or that it has no cluster.
func (d *document) mayNeedOtherBlocks() bool {
	if !d.has["resource_changes"] {
		return true
	}
	return d.infrastructure.destroysServer() && (len(d.changes)+len(d.state) > 0 || !d.has["prior_state"])
}

// addOtherBlock keeps the blocks of servers, carriers and data sources. Others cannot hand a command on.
func (m *module) addOtherBlock(raw jsontext.Value, _ bool) error {
	block := &otherBlock{resourceBlock: resourceBlock{module: m}}
	isReadable := !startsAsRancher(raw) && bytes.Contains(raw, []byte(`"references"`)) && countValues(raw) <= maxResourceValues && unmarshal(raw, block) == nil
	if !isReadable {
		return nil
	}
	_, isServer := serverTypes[block.Type]
	_, isCarrier := carrierTypes[block.Type]
	if name := block.Type + "." + block.Name; block.Mode == "data" {
		m.others["data."+name] = block
	} else if isServer || isCarrier {
		m.others[name] = block
	}
	return nil
}

// registerByReferences finds the commands that no value shows: those in a provisioner, or behind a hash.
// A plan keeps none of an expression's text, so their roles stay open.
func (g *gatherer) registerByReferences(config *configuration) {
	if len(g.Clusters) == 0 {
		return
	}
	byRunners := map[string][]tokenReference{}
	config.root.addRunners(byRunners)
	for _, s := range g.Servers {
		if s.IsRegistered() {
			continue
		}
		found := byRunners[s.Block]
		address, _ := ParseAddress(s.Address)
		if block := config.module(address).others[s.Type+"."+address.Name]; block != nil {
			expressions := block.provisioned()
			for _, name := range s.hiddenData {
				expressions = append(expressions, block.Expressions[name])
			}
			found = slices.Concat(found, block.tokenReferences(expressions, map[*otherBlock]bool{}))
		}
		s.Token = onlyToken(g.Clusters, found, s.Address)
	}
}

func (b *otherBlock) provisioned() (expressions []any) {
	for _, provisioner := range b.Provisioners {
		expressions = append(expressions, provisioner.Expressions)
	}
	return expressions
}

// addRunners notes the tokens that runners use, by the one block of servers that each runner names.
func (m *module) addRunners(byServerBlock map[string][]tokenReference) {
	for _, runner := range m.others {
		if !carrierTypes[runner.Type].isRunner {
			continue
		}
		expressions := append(runner.provisioned(), runner.Expressions)
		servers := map[string]bool{}
		runner.follow([]any{expressions, runner.ForEach, runner.Count}, func(in *module, block, _ string) {
			if _, isServer := serverTypes[topLevel(block)]; isServer {
				servers[in.prefix+block] = true
			}
		})
		for block := range servers {
			if len(servers) == 1 {
				byServerBlock[block] = append(byServerBlock[block], runner.tokenReferences(expressions, map[*otherBlock]bool{})...)
			}
		}
	}
	for _, child := range m.children {
		child.addRunners(byServerBlock)
	}
}

// tokenReference is a cluster's block, and its instance as the reference writes it within the module.
type tokenReference struct{ block, instance string }

// nodeCommand leaves out the commands that import a cluster, which any machine with kubectl can run.
var nodeCommand = regexp.MustCompile(`^(.+)\.cluster_registration_token(?:\[0]|\.0)\.(?:\w*node_command|token)$`)

func (b *otherBlock) tokenReferences(expression any, visited map[*otherBlock]bool) (found []tokenReference) {
	visited[b] = true
	b.follow(expression, func(in *module, block, reference string) {
		if match := nodeCommand.FindStringSubmatch(reference); match != nil {
			found = append(found, tokenReference{in.prefix + block, match[1]})
		}
		// What refers to another server wants its address, and not its user data.
		_, isServer := serverTypes[topLevel(block)]
		if next := in.others[block]; next != nil && !visited[next] && !isServer {
			found = append(found, next.tokenReferences(next.Expressions, visited)...)
		}
	})
	return found
}

// onlyToken is empty unless the references lead to one cluster. Of a module's instances, the server's own counts.
func onlyToken(owners []TokenOwner, references []tokenReference, serverAddress string) string {
	var all, beside []string
	for _, reference := range references {
		for _, owner := range owners {
			modulePath, isInstance := strings.CutSuffix(owner.address, reference.instance)
			if !isInstance || owner.block != reference.block {
				continue
			}
			if all = append(all, owner.Token); strings.HasPrefix(serverAddress, modulePath) {
				beside = append(beside, owner.Token)
			}
		}
	}
	for _, tokens := range [][]string{all, beside} {
		if slices.Sort(tokens); len(tokens) > 0 && tokens[0] == tokens[len(tokens)-1] {
			return tokens[0]
		}
	}
	return ""
}
