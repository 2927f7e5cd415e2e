package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// changeGroup is one entry in the list of changes: some objects, and what happens to each of them.
type changeGroup struct {
	heading string
	lines   []string
	// effects are the account's sentences that no finding has told.
	effects []string
}

var actionWords = map[string]string{"create": "new", "delete": "deleted", "replace": "replaced", "forget": "forgotten"}

// kindNames has the types that people know by other words than their own.
var kindNames = map[string]string{
	"pod security admission configuration template": "admission template", "catalog": "chart repository", "registry": "registry credential",
	"cluster role template binding": "cluster role binding", "project role template binding": "project role binding",
}

func (c Change) kind() string {
	kind := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(c.Type, "rancher2_"), "_v2"), "_", " ")
	return cmp.Or(kindNames[kind], kind, "resource")
}

func (c Change) isCluster() bool {
	return c.kind() == "cluster"
}

// changeList shows each edit once, however many objects it is made to. Diffs that change nothing come last.
func (r *Report) changeList() []changeGroup {
	var effective, idle []Change
	for _, change := range r.Changes {
		does, seems := change.splitIdle()
		effective, idle = append(effective, does...), append(idle, seems...)
	}
	return slices.Concat(groupsOf(effective, r.heading), groupsOf(idle, idleHeading))
}

// splitIdle gives the part of a change that does something, if there is one, and the part that only seems to.
func (c Change) splitIdle() (does, seems []Change) {
	if c.OtherProvider && len(c.Effects) == 0 {
		return nil, nil
	}
	if c.Action != "update" {
		return []Change{c}, nil
	}
	idle := Change{Stack: c.Stack, Address: c.Address, Type: c.Type, Action: c.Action, Name: c.Name}
	idle.Effects, c.Effects = partition(c.Effects, func(o Outcome) bool { return o.Idle })
	idle.Edits, c.Edits = partition(c.Edits, func(e Edit) bool {
		return slices.ContainsFunc(idle.Effects, func(o Outcome) bool { return slices.Contains(o.Attributes, e.Attribute) })
	})
	if len(c.Edits)+len(c.Effects)+len(c.Unjudged) > 0 || c.MovedFrom != "" || c.Importing {
		does = []Change{c}
	}
	if len(idle.Edits) > 0 || does == nil {
		seems = []Change{idle}
	}
	return does, seems
}

func idleHeading(changes []Change) string {
	what := Plural(len(changes), changes[0].kind())
	if len(changes) == 1 {
		what = strings.TrimSpace(changes[0].kind() + " " + changes[0].Name)
	}
	return "Only in the plan, with no effect: " + what
}

func groupsOf(changes []Change, heading func([]Change) string) (groups []changeGroup) {
	for _, alike := range groupBy(changes, func(c Change) [2]string { return [2]string{c.Type, c.Action} }) {
		// A binding has no name, and one sentence says all of it.
		told, others := partition(alike, func(c Change) bool { return c.Name == "" && len(c.Summary) > 0 && len(c.lines()) == len(c.Summary) })
		if len(told) > 0 {
			group := changeGroup{heading: heading(told)}
			for _, change := range told {
				group.lines = append(group.lines, change.Summary...)
			}
			groups = append(groups, group)
		}
		groups = append(groups, shareLines(others, heading)...)
	}
	return groups
}

// passage is some lines, and the changes that have them.
type passage struct {
	lines   []string
	holders []int
}

// passagesOf takes an update line by line, since a fleet's clusters may share some edits only. A new object's lines stay together.
func passagesOf(changes []Change) (passages []passage) {
	places := map[string]int{}
	for i, change := range changes {
		units := [][]string{change.lines()}
		if change.Action == "update" {
			units = slices.Collect(slices.Chunk(distinct(units[0]), 1))
		}
		for _, lines := range units {
			key := strings.Join(lines, "\n")
			if _, seen := places[key]; !seen {
				places[key], passages = len(passages), append(passages, passage{lines: lines})
			}
			passages[places[key]].holders = append(passages[places[key]].holders, i)
		}
	}
	return passages
}

// shareLines gives one group to the lines that the same objects have. What most objects share comes first.
func shareLines(changes []Change, heading func([]Change) string) (groups []changeGroup) {
	byHolders := groupBy(passagesOf(changes), func(p passage) string { return fmt.Sprint(p.holders) })
	slices.SortStableFunc(byHolders, func(a, b []passage) int { return len(b[0].holders) - len(a[0].holders) })
	told := make([][]string, len(changes))
	for _, passages := range byHolders {
		var group changeGroup
		var members []Change
		holders := passages[0].holders
		for _, p := range passages {
			group.lines = append(group.lines, p.lines...)
		}
		for _, i := range holders {
			members = append(members, changes[i])
		}
		group.heading = heading(members)
		group.effects = slices.DeleteFunc(sharedEffects(members), func(sentence string) bool { return slices.Contains(told[holders[0]], sentence) })
		for _, i := range holders {
			told[i] = append(told[i], group.effects...)
		}
		groups = append(groups, group)
	}
	return groups
}

func (c Change) lines() (lines []string) {
	if c.MovedFrom != "" {
		lines = append(lines, moveLine(c.MovedFrom, c.Address))
	}
	if c.Importing {
		lines = append(lines, "is imported as "+c.Address)
	}
	if c.Action == "update" && len(c.Edits)+len(lines) == 0 {
		lines = append(lines, "the plan shows an update, but no value differs")
	}
	lines = append(lines, c.Summary...)
	isNew := c.Action != "update"
	// The heading has a new object's name, and its summary has what else that covers.
	return slices.Concat(lines, editLines(slices.DeleteFunc(slices.Clone(c.Edits), func(e Edit) bool {
		isName := strings.HasSuffix(e.Attribute, "name") && e.After.Text() == c.Name
		return isNew && (isName || e.Default || slices.Contains(c.Summarised, e.Attribute) || strings.HasPrefix(e.Attribute, "timeouts."))
	}), isNew), c.objectLines())
}

// moveLine leaves out the keys that stay, so that all objects of a renamed module or block share it.
func moveLine(from, to string) string {
	for i := range len(from) {
		if newStart, stays := strings.CutSuffix(to, from[i:]); from[i] == '[' && stays {
			return "moves from " + from[:i] + "[…] to " + newStart + "[…]"
		}
	}
	return "moves from " + from + " to " + to
}

// sharedEffects lists the sentences that all the changes have from the tables, less those that say nothing of a whole object.
func sharedEffects(changes []Change) (sentences []string) {
	for _, outcome := range changes[0].Effects {
		isPlain := slices.Contains(outcome.Attributes, Everything) && (outcome.Effect == None && changes[0].Action == "create" || len(changes[0].Summary) > 0)
		lacks := func(c Change) bool {
			return !slices.ContainsFunc(c.Effects, func(other Outcome) bool { return other.Text == outcome.Text })
		}
		if outcome.Rule == "" && !isPlain && !slices.ContainsFunc(changes, lacks) {
			sentences = append(sentences, outcome.Text)
		}
	}
	return sentences
}

// heading names every object, and the clusters that they are in or that use them.
func (r *Report) heading(changes []Change) string {
	first := changes[0]
	var names, clusters []string
	for _, change := range changes {
		name := change.Name
		if name == "" && len(change.Summary) == 0 {
			name = r.fullName(Subject{Stack: change.Stack, Address: change.Address})
		}
		names, clusters = append(names, name), append(clusters, change.Clusters...)
	}
	names, clusters = SortedOnce(names), SortedOnce(clusters)
	what := strings.TrimSpace(actionWords[first.Action] + " " + first.kind())
	if len(changes) > 1 {
		what = Plural(len(changes), what)
	}
	// Fifty clusters' machine configs are known by the clusters, and not by a hundred more names.
	const mostNamed = 8
	isFleetWide := !first.isCluster() && len(names) > mostNamed && len(clusters) > mostNamed
	switch names = slices.DeleteFunc(names, func(name string) bool { return name == "" }); {
	case isFleetWide || len(names) == 0:
	case len(changes) > 1 && len(names) > 1:
		what += ": " + strings.Join(names, ", ")
	default:
		what += " " + names[0]
	}
	switch {
	case first.isCluster() || len(clusters) == 0:
	case len(clusters) == 1:
		what += " (cluster " + clusters[0] + ")"
	default:
		what += " (clusters " + strings.Join(clusters, ", ") + ")"
	}
	return capitalised(what)
}

// SortedOnce sorts items in place, and drops repeats.
func SortedOnce(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}

func capitalised(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
