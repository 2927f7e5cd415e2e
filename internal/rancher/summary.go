package rancher

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/workload"
)

// summary makes a lookup whose items are worked out from the objects of other lists. None of those objects is kept.
type summary struct {
	// parts are read in order.
	parts []part
	// start returns an empty tally, and the map by id that it fills.
	start func() (tally, any)
}

// part is a list of pods, or of one kind of controller.
type part struct {
	kind string
	list Lookup
}

type tally interface {
	Add(kind string, object *workload.Object)
}

func summedUp(name string, s summary, fields ...string) Lookup {
	first := s.parts[0].list
	return Lookup{Name: name, Scope: PerCluster, Path: first.Path, Probe: first.Probe, Later: true, Fields: fields, summary: &s}
}

// sumUp has the status of the first part that is not whole, and the items that it had by then.
func (r *reading) sumUp(ctx context.Context, lookup Lookup, locate func(string) string) (list List) {
	sum, items := lookup.summary.start()
	for _, p := range lookup.summary.parts {
		if lookup.Probe == "" {
			p.list.Probe = ""
		}
		if list = r.proved(ctx, p.list, locate, &tallySink{kind: p.kind, tally: sum, seen: map[string]bool{}}); list.Status != OK {
			break
		}
	}
	encoded, err := json.Marshal(items, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = json.Unmarshal(encoded, &list.Items)
	}
	if err != nil {
		return list.failed(asFailure(ctx, err))
	}
	return list
}

// tallySink hands on each object once, though a request that is tried again repeats some.
type tallySink struct {
	kind  string
	tally tally
	seen  map[string]bool
}

func (s *tallySink) take(decoder *jsontext.Decoder) (string, error) {
	var object struct {
		ID string `json:"id"`
		workload.Object
	}
	if err := json.UnmarshalDecode(decoder, &object, workload.Decoding); err != nil {
		return "", err
	}
	if object.ID != "" && !s.seen[object.ID] {
		s.seen[object.ID] = true
		s.tally.Add(s.kind, &object.Object)
	}
	return object.ID, nil
}

func (s *tallySink) size() int {
	return len(s.seen)
}

func (*tallySink) unneeded() []string {
	return []string{"metadata.managedFields", "status.conditions", "status.containerStatuses", "status.initContainerStatuses"}
}
