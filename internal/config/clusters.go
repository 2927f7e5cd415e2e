package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
)

// Both lists are strictest first.
var (
	clusterSeverities = []string{"error", "warning", "note"}
	failOnValues      = []string{"warning", "error", "never"}
)

var clusterKeys = []string{"name", "labels", "severities", "fail-on"}

// ClusterEntry sets severities and fail-on for the clusters that match its name and all its labels.
type ClusterEntry struct {
	Name       string
	Labels     map[string]string
	Severities map[string]string
	FailOn     string
	File       string
	Line       int

	name   *regexp.Regexp
	labels map[string]*regexp.Regexp
}

// Cluster is what is known of one, at one time. An empty Name is not known.
type Cluster struct {
	Name   string
	Labels map[string]string
	// Unread is true if it may have further labels.
	Unread bool
	// Server stands for what lies outside every cluster, which no entry matches.
	Server bool
}

// Choice is the strictest value that the entries give a finding's clusters.
type Choice struct {
	// Value is empty if no entry sets one.
	Value string
	Entry *ClusterEntry
	// Unset is true if a cluster may have no entry that sets one.
	Unset bool
	// Doubtful are the entries that set one, and of which it cannot be told whether they match.
	Doubtful []*ClusterEntry
}

// SeverityFor gives the strictest severity of a rule over the clusters. Those with no entry have the usual one.
func (c *Config) SeverityFor(rule, usual string, clusters []Cluster) Choice {
	choice := c.choose(clusters, clusterSeverities, func(entry *ClusterEntry) string { return entry.Severities[rule] })
	if choice.Value == "" || choice.Unset && slices.Index(clusterSeverities, usual) <= slices.Index(clusterSeverities, choice.Value) {
		choice.Value, choice.Entry = usual, nil
	}
	return choice
}

// FailOnFor gives the strictest fail-on over the clusters.
func (c *Config) FailOnFor(clusters []Cluster) Choice {
	return c.choose(clusters, failOnValues, func(entry *ClusterEntry) string { return entry.FailOn })
}

// choose lets an entry that may match tighten the result, and never loosen it.
func (c *Config) choose(clusters []Cluster, order []string, valueOf func(*ClusterEntry) string) (choice Choice) {
	for _, cluster := range clusters {
		set := false
		for _, entry := range c.Clusters {
			value := valueOf(entry)
			possible, certain := entry.matches(cluster)
			if value == "" || !possible {
				continue
			}
			if set = set || certain; !certain {
				choice.Doubtful = append(choice.Doubtful, entry)
			}
			if choice.Value == "" || slices.Index(order, value) < slices.Index(order, choice.Value) {
				choice.Value, choice.Entry = value, entry
			}
		}
		choice.Unset = choice.Unset || !set
	}
	return choice
}

// MayMatch is false only if the entry is certainly not for the cluster.
func (e *ClusterEntry) MayMatch(cluster Cluster) bool {
	possible, _ := e.matches(cluster)
	return possible
}

func (e *ClusterEntry) matches(cluster Cluster) (possible, certain bool) {
	if cluster.Server || cluster.Name != "" && !e.name.MatchString(cluster.Name) {
		return false, false
	}
	certain = cluster.Name != "" || e.name.MatchString("")
	for key, pattern := range e.labels {
		value, has := cluster.Labels[key]
		if has && !pattern.MatchString(value) || !has && !cluster.Unread {
			return false, false
		}
		certain = certain && has
	}
	return true, certain
}

func (p parser) clusters(node *yamlnode.Node) error {
	if node.Kind != yamlnode.SequenceNode && !isNull(node) {
		return at(node, "clusters must be a list: start each entry with `- name:` or `- labels:`")
	}
	for _, item := range node.Content {
		entry, err := p.clusterEntry(resolved(item))
		if err != nil {
			return err
		}
		p.Clusters = append(p.Clusters, entry)
	}
	return nil
}

func (p parser) clusterEntry(node *yamlnode.Node) (*ClusterEntry, error) {
	e := &ClusterEntry{File: p.file, Line: node.Line, Labels: map[string]string{}, Severities: map[string]string{}, labels: map[string]*regexp.Regexp{}}
	seen := map[string]bool{}
	err := eachPair(node, "an entry of clusters", func(key, value *yamlnode.Node) (err error) {
		if seen[key.Value] {
			return at(key, "%s is given twice; start each entry with `- `", key.Value)
		}
		switch seen[key.Value] = true; key.Value {
		case "name":
			e.Name, err = pattern(key, value)
			return err
		case "labels":
			// Read as absent, they would widen the entry.
			if len(value.Content) == 0 {
				return at(key, "labels must be a set of `key: value` lines")
			}
			return eachPair(value, "labels", e.label)
		case "severities":
			return eachPair(value, "severities", func(rule, level *yamlnode.Node) error {
				if strings.EqualFold(level.Value, Off) {
					return at(level, "a rule cannot be off for some clusters only; make it a note")
				}
				return p.severity(e.Severities, clusterSeverities, rule, level)
			})
		case "fail-on":
			e.FailOn, err = oneOf(key, value, "fail-on", failOnValues)
			return err
		}
		return p.unknownKey(key, clusterKeys)
	})
	switch {
	case err != nil:
		return nil, err
	case e.Name == "" && len(e.Labels) == 0:
		return nil, at(node, "an entry of clusters needs a name or labels")
	case e.FailOn == "" && len(e.Severities) == 0:
		return nil, at(node, "an entry of clusters needs severities or fail-on")
	}
	e.name = wildcard(e.Name)
	return e, nil
}

func (e *ClusterEntry) label(key, value *yamlnode.Node) (err error) {
	if e.Labels[key.Value] != "" {
		return at(key, "%.80s is given twice", key.Value)
	}
	e.Labels[key.Value], err = pattern(key, value)
	e.labels[key.Value] = wildcard(e.Labels[key.Value])
	return err
}

func pattern(key, value *yamlnode.Node) (string, error) {
	text, err := singleValue(key, value)
	if err != nil {
		return "", err
	}
	if strings.ContainsAny(key.Value+text, curlyQuotes) {
		return "", at(key, "%.80s has curly quotes; type plain ones", key.Value)
	}
	return text, nil
}

// checkClusters refuses a severity that could never apply, since its rule does not run.
func (c *Config) checkClusters() error {
	for _, entry := range c.Clusters {
		for _, rule := range slices.Sorted(maps.Keys(entry.Severities)) {
			if c.Severities[rule] == Off {
				return fmt.Errorf("line %d: %s is off, so it does not run for these clusters either; make it a note under the top severities", entry.Line, rule)
			}
		}
	}
	return nil
}

func (e *ClusterEntry) equal(other *ClusterEntry) bool {
	return e.Name == other.Name && e.FailOn == other.FailOn && maps.Equal(e.Labels, other.Labels) && maps.Equal(e.Severities, other.Severities)
}
