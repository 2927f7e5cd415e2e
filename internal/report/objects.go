package report

import (
	"strings"
)

// ObjectName names an object in a cluster.
type ObjectName struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// Object is one that Helm or a manifest will create, update, restart or delete.
type Object struct {
	ObjectName
	Action string `json:"action"`
	// Images are those of a workload that change.
	Images []Image `json:"images,omitempty"`
}

// Image lacks a side for a container that comes or goes.
type Image struct {
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Hook is an object that Helm makes at some events of an install or an upgrade.
type Hook struct {
	ObjectName
	Events []string `json:"events"`
}

// objectLines name each object that is deleted or restarts, and the first few of the others.
func (c Change) objectLines() (lines []string) {
	const mostNamed = 6
	named := map[string][]string{}
	for _, object := range c.Objects {
		named[object.Action] = append(named[object.Action], object.label(c.Name))
	}
	for _, label := range named["delete"] {
		lines = append(lines, "deletes "+label)
	}
	for _, object := range c.Objects {
		if object.Action == "restart" {
			lines = append(lines, object.restartLines(c.Name)...)
		}
	}
	for _, action := range []string{"create", "update"} {
		if len(named[action]) > 0 {
			lines = append(lines, action+"s "+firstFew(named[action], mostNamed, ", "))
		}
	}
	// A hook's roles and accounts only serve its job.
	running, serving := partition(c.Hooks, func(h Hook) bool { return h.Kind == "Job" || h.Kind == "Pod" })
	if len(running) == 0 {
		running = serving
	}
	for _, hook := range running {
		lines = append(lines, "runs the hook "+hook.label(c.Name)+" ("+strings.Join(hook.Events, ", ")+")")
	}
	return lines
}

func (o Object) restartLines(app string) (lines []string) {
	for _, image := range o.Images {
		lines = append(lines, "restarts "+o.label(app)+": "+image.String())
	}
	if lines == nil {
		return []string{"restarts " + o.label(app)}
	}
	return lines
}

// String gives the repository once if only the tag changes.
func (i Image) String() string {
	repository := i.Before[:strings.LastIndexByte(i.Before, ':')+1]
	switch {
	case i.Before == "":
		return "a new container, " + i.After
	case i.After == "":
		return "drops the container with " + i.Before
	}
	return i.Before + " → " + strings.TrimPrefix(i.After, repository)
}

// label leaves out the namespace that the app's own name, "namespace/name", has told.
func (n ObjectName) label(app string) string {
	if n.Namespace == "" || strings.HasPrefix(app, n.Namespace+"/") {
		return n.Kind + " " + n.Name
	}
	return n.Kind + " " + n.Namespace + "/" + n.Name
}
