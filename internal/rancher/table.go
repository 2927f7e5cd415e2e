package rancher

import (
	"context"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// tableForm allows no other answer, so Kubernetes never falls back to sending the objects.
const tableForm = "application/json;as=Table;g=meta.k8s.io;v=v1"

// tablePage is what `kubectl get` prints: a row of cells for each object.
type tablePage struct {
	Kind     string `json:"kind"`
	Metadata struct {
		Continue string `json:"continue"`
	} `json:"metadata"`
	Columns []struct {
		Name string `json:"name"`
	} `json:"columnDefinitions"`
	Rows []struct {
		Cells []any `json:"cells"`
	} `json:"rows"`
}

// table reads every row of a Kubernetes list into items, by name. Kubernetes does not filter, so what it sends is whole.
func (c *Client) table(ctx context.Context, path string, keep func(Object) Object, items map[string]Object) *failure {
	query := url.Values{"includeObject": {"None"}, "limit": {"500"}}
	for range maxPages {
		var current tablePage
		if f := c.getAs(ctx, tableForm, path+"?"+query.Encode(), func(decoder *jsontext.Decoder) error {
			current = tablePage{}
			return json.UnmarshalDecode(decoder, &current)
		}); f != nil {
			return f
		}
		if f := current.addTo(items, keep); f != nil || current.Metadata.Continue == "" {
			return f
		}
		query.Set("continue", current.Metadata.Continue)
	}
	return badResponse("the server's paging does not end after %d pages", maxPages)
}

func (p *tablePage) addTo(items map[string]Object, keep func(Object) Object) *failure {
	if p.Kind != "Table" {
		return badResponse("the answer is not the table that was asked for")
	}
	for _, row := range p.Rows {
		object := Object{}
		for i, cell := range row.Cells[:min(len(row.Cells), len(p.Columns))] {
			object[strings.ToLower(p.Columns[i].Name)] = cell
		}
		name, _ := object["name"].(string)
		if name == "" {
			return badResponse("the answer holds a row without a name")
		}
		items[name] = keep(object)
	}
	return nil
}
