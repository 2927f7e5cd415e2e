package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// builder joins a plan's sections into changes.
type builder struct {
	*document
	options   Options
	redactor  *secret.Redactor
	providers providers
	dependsOn map[string][]string
	// lastApplied holds the values that drifted objects had before the refresh.
	lastApplied map[string]map[string]any
}

func build(d *document, options Options) (*Plan, error) {
	b := &builder{document: d, options: options, redactor: options.Vault.Redactor()}
	b.providers = readProviders(d, options.Vault)
	b.hideVariables(&d.config.root)
	for _, marked := range d.outputs {
		b.redactor.Resource("", marked.Before, marked.BeforeSensitive.marks, marked.AfterSensitive.marks)
		b.redactor.Resource("", marked.After, marked.BeforeSensitive.marks, marked.AfterSensitive.marks)
	}
	p := &Plan{
		Errored:          d.errored,
		TerraformVersion: d.terraformVersion,
		ProviderVersion:  d.config.pinnedVersion(),
		Hosts:            b.providers.hosts(nil),
		Others:           d.others,
	}
	// Terraform before 1.5 writes no timestamp.
	p.MadeAt, _ = time.Parse(time.RFC3339, d.timestamp)
	for _, step := range []func(*Plan) error{b.readHistory, b.readChanges, b.readDeferred, b.readState, b.readInfrastructure} {
		if err := step(p); err != nil {
			return nil, err
		}
	}
	p.OtherCreations = slices.Sorted(slices.Values(p.Others.created))
	return p, nil
}

func (b *builder) judges(mode tfjson.ResourceMode, resourceType string) bool {
	return isManaged(mode) && (b.options.AllTypes || strings.HasPrefix(resourceType, providerPrefix))
}

func (b *builder) hideVariables(m *module) {
	for name, variable := range m.variables {
		if !variable.Sensitive {
			continue
		}
		b.redactor.All(variable.Default)
		if m.parent == nil {
			// The value is still needed, to read the source code with.
			b.redactor.All(deepCopy(b.variables[name].Value))
		} else {
			b.redactor.All(literal(m.arguments[name]))
		}
	}
	for _, child := range m.children {
		b.hideVariables(child)
	}
}

func (b *builder) readHistory(*Plan) error {
	prior, err := decodeAll[struct {
		Address   string   `json:"address"`
		DependsOn []string `json:"depends_on"`
	}](b.state)
	if err != nil {
		return err
	}
	b.dependsOn = map[string][]string{}
	for _, resource := range prior {
		b.dependsOn[resource.Address] = resource.DependsOn
	}
	drift, err := decodeAll[struct {
		Address string `json:"address"`
		Change  struct {
			Before map[string]any `json:"before"`
		} `json:"change"`
	}](b.drift)
	b.lastApplied = map[string]map[string]any{}
	for _, resource := range drift {
		b.lastApplied[resource.Address] = resource.Change.Before
	}
	return err
}

func (b *builder) readChanges(p *Plan) error {
	resources, err := decodeAll[resourceChange](b.changes)
	if err != nil {
		return err
	}
	for _, resource := range resources {
		if resource.Change == nil {
			return errShape
		}
		if !strings.HasPrefix(resource.Type, providerPrefix) {
			p.Others.count(resource.Address, resource.DeposedKey, resource.Type, resource.Mode, resource.Change.Actions)
		}
		if resource.Change.Actions.Read() {
			p.DeferredReads = append(p.DeferredReads, resource.Address)
		} else if b.judges(resource.Mode, resource.Type) {
			change, err := b.change(&resource)
			if err != nil {
				return err
			}
			p.Changes = append(p.Changes, change)
		}
	}
	b.inheritClusters(p.Changes)
	return nil
}

// inheritClusters places an object whose project is new in that project's cluster.
func (b *builder) inheritClusters(changes []*Change) {
	clusters := map[string]string{}
	for _, change := range changes {
		if known, seen := clusters[change.Block]; !seen {
			clusters[change.Block] = change.Cluster
		} else if known != change.Cluster {
			clusters[change.Block] = ""
		}
	}
	for _, change := range changes {
		if change.Cluster != "" || change.After["project_id"] != Unknown {
			continue
		}
		address, _ := ParseAddress(change.Address)
		if block := b.config.block(address); block != nil {
			if sources := block.sources("project_id"); len(sources) == 1 {
				change.Cluster = clusters[sources[0]]
				cmp.Or(change.Sealed, change).Cluster = change.Cluster
			}
		}
	}
}

func (b *builder) change(resource *resourceChange) (*Change, error) {
	raw := resource.Change
	action, known := actionOf(raw.Actions)
	if !known {
		return nil, fmt.Errorf("%s has the actions %.20q, which this release does not know; upgrade cattleguard", resource.Address, raw.Actions)
	}
	address, ok := ParseAddress(resource.Address)
	if !ok {
		return nil, errShape
	}
	block := b.config.block(address)
	c := &Change{
		Address: resource.Address, Block: address.String(), Type: resource.Type,
		Action: action, CreateFirst: raw.Actions.CreateBeforeDestroy(), Reason: string(resource.ActionReason),
		Deposed: resource.DeposedKey, MovedFrom: resource.PreviousAddress, Importing: raw.Importing != nil,
		DependsOn: b.dependsOn[resource.Address], Hosts: b.providers.hosts(block), Config: b.literals(block),
		RemovedFrom: b.config.missing(address),
	}
	c.Before, c.After = raw.before, raw.edited
	if c.Before == nil && (action == Update || action == Delete || action == Replace) {
		return nil, errShape
	}
	c.Identify()
	c.Drifted = drift(b.lastApplied[c.Address], c.Before)
	c.Restored = c.restoredSettings(b.lastApplied[c.Address])
	c.outlineHelmValues(raw.unchanged)
	c.describePassword(raw.unchanged)
	c.describeContent()
	c.readHelm(b.redactor, raw)
	b.redactor.Resource(c.Type, c.Before)
	b.redactor.Resource(c.Type, c.After)
	if action != Delete && action != Forget {
		c.After, _ = markUnknown(raw.edited, raw.AfterUnknown.marks).(map[string]any)
		if c.After == nil {
			return nil, errShape
		}
	}
	c.addUnchanged(raw.unchanged)
	b.outlineUnknown(c)
	c.Compare()
	c.ReplacePaths, c.Sources = replacePaths(raw.ReplacePaths, block)
	for name, value := range c.After {
		if _, configured := c.Config[name]; configured && value == Unknown {
			c.Sources[name] = block.sources(name)
		}
	}
	if c.Type == "rancher2_cluster_v2" && block != nil {
		maps.Copy(c.Sources, block.blankableSources())
	}
	if b.providers.signInWith(c) {
		c.CredentialOf = "provider"
	} else if c.ID != "" && c.ID == b.options.TokenName {
		c.CredentialOf = "check"
	}
	// A value that is marked on one side only is the same secret on the other.
	c.seal(b.redactor, raw.BeforeSensitive.marks, raw.AfterSensitive.marks)
	return c, nil
}

// Identify fills in ID and Cluster from Before and After.
func (c *Change) Identify() {
	c.ID, _ = c.Before["id"].(string)
	for _, values := range []map[string]any{c.Before, c.After} {
		for _, name := range []string{"cluster_id", "project_id"} {
			if id, _ := values[name].(string); c.Cluster == "" && id != Unknown {
				c.Cluster, _, _ = strings.Cut(id, ":")
			}
		}
	}
}

func actionOf(actions tfjson.Actions) (Action, bool) {
	switch {
	case actions.Replace():
		return Replace, true
	case len(actions) == 2 && slices.Contains(actions, tfjson.ActionCreate) && slices.Contains(actions, tfjson.ActionForget):
		return Create, true
	case len(actions) == 1:
		return Action(actions[0]), actions[0] != tfjson.Action(Replace) && slices.Contains(Actions, Action(actions[0]))
	}
	return "", false
}

func replacePaths(paths []any, block *resourceBlock) (dotted []string, sources map[string][]string) {
	sources = map[string][]string{}
	for _, path := range paths {
		steps, _ := path.([]any)
		var names []string
		for _, step := range steps {
			if name, ok := step.(string); ok {
				names = append(names, name)
			}
		}
		if len(names) == 0 {
			continue
		}
		dotted = append(dotted, strings.Join(names, "."))
		if block != nil {
			sources[strings.Join(names, ".")] = block.sources(names[0])
		}
	}
	slices.Sort(dotted)
	return slices.Compact(dotted), sources
}

func (b *builder) literals(block *resourceBlock) map[string]any {
	if block == nil {
		return nil
	}
	if block.literals == nil {
		block.literals = literals(block.Expressions)
		b.redactor.Resource(block.Type, block.literals)
	}
	return block.literals
}

func (b *builder) readDeferred(p *Plan) error {
	deferred, err := decodeAll[struct {
		Reason         string          `json:"reason"`
		ResourceChange *resourceChange `json:"resource_change"`
	}](b.deferred)
	for _, each := range deferred {
		if resource := each.ResourceChange; resource != nil && b.judges(resource.Mode, resource.Type) {
			p.Deferred = append(p.Deferred, Deferred{Address: resource.Address, Reason: each.Reason})
		}
	}
	return err
}

func (b *builder) readState(p *Plan) error {
	if !p.Errored {
		return nil
	}
	resources, err := decodeAll[struct {
		Address string              `json:"address"`
		Mode    tfjson.ResourceMode `json:"mode"`
		Type    string              `json:"type"`
		Values  map[string]any      `json:"values"`
		Mask    any                 `json:"sensitive_values"`
	}](b.state)
	for _, resource := range resources {
		if b.judges(resource.Mode, resource.Type) {
			b.redactor.Resource(resource.Type, resource.Values, resource.Mask)
			address, _ := ParseAddress(resource.Address)
			p.State = append(p.State, Resource{resource.Address, resource.Type, resource.Values, b.literals(b.config.block(address))})
		}
	}
	return err
}
