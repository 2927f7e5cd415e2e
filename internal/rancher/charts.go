package rancher

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// chartIndex is a Helm index. The decoder passes over the rest of each entry as it arrives, so that
// an index of tens of megabytes is never held.
type chartIndex struct {
	APIVersion string `json:"apiVersion"`
	Entries    map[string][]struct {
		Version string `json:"version"`
		Digest  string `json:"digest"`
	} `json:"entries"`
}

// digestDigits tell two archives of one version apart, and keep a snapshot of a large index small.
const digestDigits = 16

// charts lists a repository's charts by name, each with its versions and the ends of their digests.
func (r *reading) charts(ctx context.Context, cluster, repository, path string) List {
	// Rancher answers 404 or 500 for an index that it lacks, which would read as a fault of the token or the server.
	listed := r.lookup(ctx, Request{Name: repositories, Scope: cluster})
	if listed.Status == OK && !hasIndex(listed.Items[repository]) {
		return List{Status: NotOnServer, Reason: fmt.Sprintf("Rancher has not downloaded an index for repository %s", repository)}
	}
	var index chartIndex
	f := r.get(ctx, path, func(decoder *jsontext.Decoder) error {
		index = chartIndex{}
		return json.UnmarshalDecode(decoder, &index)
	})
	if f == nil && index.APIVersion == "" && index.Entries == nil {
		f = badResponse("the answer is not a chart index")
	}
	if f != nil {
		return List{}.failed(f)
	}
	list := List{Status: OK, Items: make(map[string]Object, len(index.Entries))}
	for name, entries := range index.Entries {
		versions, digests := make([]any, len(entries)), make([]any, len(entries))
		for i, entry := range entries {
			versions[i], digests[i] = entry.Version, entry.Digest[max(0, len(entry.Digest)-digestDigits):]
		}
		list.Items[name] = Object{"versions": versions, "digests": digests}
	}
	return list
}

func hasIndex(repository Object) bool {
	status, _ := repository["status"].(Object)
	name, _ := status["indexConfigMapName"].(string)
	return name != ""
}

// indexedRepositories gives the scope of each repository in the clusters that has an index.
func indexedRepositories(state *State, clusters []string) (scopes []string) {
	for _, cluster := range clusters {
		listed := state.Lists[Request{Name: repositories, Scope: cluster}.Key()].Items
		for _, name := range slices.Sorted(maps.Keys(listed)) {
			if hasIndex(listed[name]) {
				scopes = append(scopes, cluster+"/"+name)
			}
		}
	}
	return scopes
}
