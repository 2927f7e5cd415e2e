package plan

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// Infrastructure is what a plan shows of other providers' servers and buckets. It holds facts only, and no user data.
type Infrastructure struct {
	// Servers are those that the plan destroys, and those of the others that carry a registration command.
	Servers []*Server `json:"servers"`
	// Incomplete is true if the plan has more servers than were looked at.
	Incomplete bool `json:"incomplete"`
	// Buckets are those that the plan destroys.
	Buckets []*Bucket `json:"buckets"`
	// Clusters are those whose registration token is in the state.
	Clusters []TokenOwner `json:"clusters"`
}

// Changes lists the changes to servers, and then those to buckets.
func (i Infrastructure) Changes() (changes []*Change) {
	for _, server := range i.Servers {
		changes = append(changes, &server.Change)
	}
	for _, bucket := range i.Buckets {
		changes = append(changes, &bucket.Change)
	}
	return changes
}

// maxHeldBytes bounds the servers that are held in case one that goes turns out to be a node. It is enough for some hundreds.
const maxHeldBytes = 4 << 20

var gzipInBase64 = []byte("H4sI")

// gatherer takes the facts from the tables' resources while a plan streams past.
type gatherer struct {
	Infrastructure
	vault    *secret.Vault
	carriers []carrier
	// held are servers that stay or are new, and that show no command at a glance.
	held      []jsontext.Value
	heldBytes int
}

// otherChange is a change to another provider's resource, with its values left undecoded.
type otherChange struct {
	Address string `json:"address"`
	Type    string `json:"type"`
	Deposed string `json:"deposed"`
	Reason  string `json:"action_reason"`
	Change  struct {
		Actions         tfjson.Actions            `json:"actions"`
		Before          map[string]jsontext.Value `json:"before"`
		After           map[string]jsontext.Value `json:"after"`
		BeforeSensitive mask                      `json:"before_sensitive"`
		AfterSensitive  mask                      `json:"after_sensitive"`
	} `json:"change"`
}

// take looks at one change to another provider's resource.
func (g *gatherer) take(raw jsontext.Value, resourceType string, mode tfjson.ResourceMode, actions tfjson.Actions) {
	action, _ := actionOf(actions)
	_, isServer := serverTypes[resourceType]
	_, isCarrier := carrierTypes[resourceType]
	_, isBucket := bucketTypes[resourceType]
	switch {
	case !isManaged(mode):
	case isServer && action.Destroys():
		decodeOther(raw, g.addServer)
	case isServer && g.heldBytes > maxHeldBytes:
		g.Incomplete = true
	case isServer && showsCommand(raw):
		decodeOther(raw, g.addServer)
	case isServer:
		g.held, g.heldBytes = append(g.held, raw.Clone()), g.heldBytes+len(raw)
	case isCarrier && action != Create && (showsCommand(raw) || bytes.Contains(raw, gzipInBase64)):
		decodeOther(raw, g.addCarrier)
	case isBucket && action.Destroys():
		decodeOther(raw, g.addBucket)
	}
}

// decodeOther passes over a resource of an unexpected shape, which then stays not judged.
func decodeOther(raw jsontext.Value, add func(*otherChange)) {
	var resource otherChange
	if countValues(raw) <= maxResourceValues && unmarshal(raw, &resource) == nil {
		add(&resource)
	}
}

// change describes the resource as a Change that has no values.
func (r *otherChange) change() Change {
	action, _ := actionOf(r.Change.Actions)
	address, _ := ParseAddress(r.Address)
	c := Change{
		Address: r.Address, Block: address.String(), Type: r.Type, Action: action,
		CreateFirst: r.Change.Actions.CreateBeforeDestroy(), Reason: r.Reason, Deposed: r.Deposed,
	}
	if !r.marks("id") {
		c.ID = firstOf(textsAt(r.Change.Before, "id"))
	}
	return c
}

// marks is true if Terraform marks anything at one of the paths.
func (r *otherChange) marks(paths string) bool {
	return slices.ContainsFunc(strings.Fields(paths), func(path string) bool {
		return marksWithin(r.Change.BeforeSensitive.marks, "", path) || marksWithin(r.Change.AfterSensitive.marks, "", path)
	})
}

// textsAt gives the strings at the paths, and decodes no other attribute.
func textsAt(values map[string]jsontext.Value, paths string) (texts []string) {
	for path := range strings.FieldsSeq(paths) {
		steps := strings.Split(path, ".")
		var value any
		if raw := values[steps[0]]; raw != nil && unmarshal(raw, &value) == nil {
			texts = appendTexts(texts, value, steps[1:])
		}
	}
	return texts
}

func appendTexts(texts []string, value any, steps []string) []string {
	switch value := value.(type) {
	case string:
		if value != "" && len(steps) == 0 {
			texts = append(texts, value)
		}
	case []any:
		for _, item := range value {
			texts = appendTexts(texts, item, steps)
		}
	case map[string]any:
		if len(steps) > 0 {
			return appendTexts(texts, value[steps[0]], steps[1:])
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			texts = appendTexts(texts, value[key], nil)
		}
	}
	return texts
}

func firstOf(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[0]
}

// readInfrastructure finishes the facts with what only the whole plan shows.
func (b *builder) readInfrastructure(p *Plan) error {
	g := b.infrastructure
	g.Clusters = b.tokenOwners(p.Changes)
	if g.destroysServer() {
		register := func() {
			g.registerByCarriers()
			g.registerByReferences(&b.config)
		}
		// The servers that stay matter only as the fellows of a node that goes.
		if register(); slices.ContainsFunc(g.Servers, (*Server).IsRegistered) {
			for _, raw := range g.held {
				decodeOther(raw, g.addServer)
			}
			register()
		}
	}
	g.Servers = slices.DeleteFunc(g.Servers, func(s *Server) bool { return !s.Action.Destroys() && !s.IsRegistered() })
	for _, bucket := range g.Buckets {
		bucket.Redirected = b.config.hasOwnEndpoints(bucket.Type)
	}
	p.Infrastructure = g.Infrastructure
	return nil
}
