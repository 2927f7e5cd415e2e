package rancher

import (
	"context"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rancher/norman/types"
)

const (
	maxPages   = 2000
	maxObjects = 500_000
)

// page is one answer from /v3 or /v1. An empty /v1 page has no data at all.
type page struct {
	types.Collection
	Continue string `json:"continue"`
	// Count is /v1's size of the list, after the token's rights and any filter. With the SQL cache
	// it covers all pages, and without it only this one.
	Count int64    `json:"count"`
	Data  pageData `json:"data"`
}

// sink reduces each object of a list as it arrives, so that a page is never held whole.
type sink interface {
	// take decodes the next object. The decoder allows repeated names: from Rancher 2.12 on, each object in a /v1 list has "id" twice.
	take(*jsontext.Decoder) (id string, err error)
	// size counts the different ids that were taken.
	size() int
	// unneeded are the large fields that /v1 is asked to leave out.
	unneeded() []string
}

// fieldSink keeps some fields of each object.
type fieldSink struct {
	keep  func(Object) Object
	items map[string]Object
}

func (s fieldSink) take(decoder *jsontext.Decoder) (string, error) {
	var object Object
	if err := json.UnmarshalDecode(decoder, &object); err != nil {
		return "", err
	}
	id, _ := object[types.ResourceFieldID].(string)
	if id != "" {
		s.items[id] = s.keep(object)
	}
	return id, nil
}

func (s fieldSink) size() int {
	return len(s.items)
}

func (fieldSink) unneeded() []string {
	return []string{"metadata.managedFields", "spec.values", "spec.template", "spec.containers"}
}

// pageData feeds a page's objects to a sink.
type pageData struct {
	sink    sink
	present bool
}

func (s *pageData) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	opening, err := decoder.ReadToken()
	if err != nil || opening.Kind() == 'n' {
		return err
	}
	if s.present = true; opening.Kind() != '[' {
		return badResponse("the answer is not a Rancher collection")
	}
	for count := 0; decoder.PeekKind() != ']'; count++ {
		if count >= maxObjects || s.sink.size() >= maxObjects {
			return badResponse("the answer does not end: it has more than %d objects", maxObjects)
		}
		id, err := s.sink.take(decoder)
		if err != nil {
			return err
		}
		if id == "" {
			return badResponse("the answer holds an object without an id")
		}
	}
	_, err = decoder.ReadToken()
	return err
}

// list reads every page of path into a sink.
func (c *Client) list(ctx context.Context, path string, into sink) *failure {
	// Rancher 2.12 ignores a /v1 page size, or answers with a token that must not be followed: send none.
	query := url.Values{"exclude": into.unneeded()}
	if strings.HasPrefix(path, "/v3/") {
		query = url.Values{"limit": {"-1"}}
	}
	visits := map[string]int{}
	for range maxPages {
		var current page
		if f := c.get(ctx, path+"?"+query.Encode(), func(decoder *jsontext.Decoder) error {
			current = page{Data: pageData{sink: into}}
			return json.UnmarshalDecode(decoder, &current)
		}); f != nil {
			return f
		}
		if current.Type != "collection" && !current.Data.present {
			return badResponse("the answer is not a Rancher collection")
		}
		parameter, position, f := current.next()
		if f != nil {
			return f
		}
		if position == "" {
			return current.shortfall()
		}
		// One repeat is normal: when a marker's object is deleted, Rancher restarts at page one.
		if visits[position]++; visits[position] > 2 {
			return badResponse("the server's paging goes round in a loop")
		}
		query.Set(parameter, position)
	}
	return badResponse("the server's paging does not end after %d pages", maxPages)
}

// next takes only the position from the server's link, which may name another host.
func (p *page) next() (parameter, position string, f *failure) {
	if p.Continue != "" {
		return "continue", p.Continue, nil
	}
	if p.Pagination == nil {
		return "", "", nil
	}
	if link, err := url.Parse(p.Pagination.Next); err == nil {
		for _, parameter := range []string{"marker", "continue"} {
			if position := link.Query().Get(parameter); position != "" {
				return parameter, position, nil
			}
		}
	}
	// /v3 calls its last page partial too, so where there is a total, that decides.
	if p.Pagination.Next != "" || p.Pagination.Partial && p.Pagination.Total == nil {
		return "", "", badResponse("the server sent part of a list, and no usable link to the next page")
	}
	return "", "", nil
}

// shortfall compares what all the pages held with the size that the last one states. An earlier
// page's may count objects that have gone since.
func (p *page) shortfall() *failure {
	stated := p.Count
	if p.Pagination != nil && p.Pagination.Total != nil {
		stated = max(stated, *p.Pagination.Total)
	}
	if stated <= int64(p.Data.sink.size()) {
		return nil
	}
	return badResponse("the server sent part of a list: %d of its %d objects; try again", p.Data.sink.size(), stated)
}
