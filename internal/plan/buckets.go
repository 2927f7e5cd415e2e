package plan

import "strings"

// Bucket is another provider's bucket. Its Change has no values.
type Bucket struct {
	Change
	Name string `json:"name"`
	// NameMarked is true if no report may show the name.
	NameMarked bool `json:"name_marked"`
	// Service is empty where the bucket could be on any S3 server.
	Service string `json:"service"`
	// Redirected is true if its provider is given endpoints of its own, as AWS's often is for MinIO or Ceph.
	Redirected bool `json:"redirected"`
	// KeepsName is true if a new, empty bucket takes its name.
	KeepsName bool `json:"keeps_name"`
}

func (g *gatherer) addBucket(r *otherChange) {
	kind := bucketTypes[r.Type]
	bucket := &Bucket{Change: r.change(), Name: firstOf(textsAt(r.Change.Before, kind.name)), NameMarked: r.marks(kind.name), Service: kind.service}
	bucket.KeepsName = firstOf(textsAt(r.Change.After, kind.name)) == bucket.Name
	if bucket.NameMarked {
		// A bucket's id is its name.
		bucket.ID = ""
	}
	if bucket.Name != "" {
		g.Buckets = append(g.Buckets, bucket)
	}
}

func (c *configuration) hasOwnEndpoints(resourceType string) bool {
	for _, block := range c.providers {
		if strings.HasPrefix(resourceType, block.Name+"_") && block.Expressions["endpoints"] != nil {
			return true
		}
	}
	return false
}
