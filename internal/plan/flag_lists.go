package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/component"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// FlagList is a component's flags on some machines.
type FlagList struct {
	component.List
	// Path leads to the machine setting.
	Path string
	// Machines are the conditions of the selector that has the list, and none for the list of all other machines.
	Machines []any
	// Complete is false if an item cannot be read, or a document that may replace the list.
	Complete bool
	// Runs is false if the settings switch the component off.
	Runs bool
}

// FlagLists gives each list that machines get. A selector replaces a key whole, and the last one wins. A list that
// cannot be read at all is left out. Each item goes through hide before it is taken apart.
func (s Settings) FlagLists(release component.Release, hide func(string) string) []FlagList {
	documents := append([]Selector{{Config: s.Global}}, s.Selectors...)
	everywhere := map[string]any{}
	for _, document := range documents {
		if document.selectsAll() {
			maps.Copy(everywhere, document.Config)
		}
	}
	var lists []FlagList
	for _, name := range component.Names {
		sets := func(document Selector) bool { _, found := document.Config[name.Key()]; return found }
		base := 0
		for position, document := range documents {
			if sets(document) && document.selectsAll() {
				base = position
			}
		}
		for position := base; position < len(documents); position++ {
			document := documents[position]
			if document.Config == nil || position > base && !sets(document) || isUnreadable(document.Config[name.Key()]) {
				continue
			}
			list := FlagList{Path: joinPath(selectorSettings, name.Key())}
			if position == 0 {
				list.Path = joinPath(globalSettings, name.Key())
			}
			config := everywhere
			if position > base {
				list.Machines, config = document.Machines, maps.Clone(everywhere)
				maps.Copy(config, document.Config)
			}
			list.List = component.List{Component: name, Release: release, IsSelected: position > base, Settings: flagSources(config)}
			list.Complete = !slices.ContainsFunc(documents[position:], func(later Selector) bool { return later.Config == nil })
			list.Runs = !isOn(config[componentSwitches[name]])
			list.read(document.Config[name.Key()], hide)
			lists = append(lists, list)
		}
	}
	return lists
}

var componentSwitches = map[component.Name]string{component.Proxy: "disable-kube-proxy", component.Scheduler: "disable-scheduler"}

func (l *FlagList) read(setting any, hide func(string) string) {
	// Rancher drops a setting that is a number or a map.
	switch setting.(type) {
	case float64, map[string]any:
		return
	}
	for _, item := range itemsOf(setting) {
		text := hide(fmt.Sprint(item))
		switch arg, isFlag := l.Component.ParseArg(text); {
		case isFlag:
			arg.IsOpaque = holdsUnreadable(arg.Value)
			l.Args = append(l.Args, arg)
		case holdsUnreadable(text):
			l.Complete = false
		default:
			l.Malformed = append(l.Malformed, text)
		}
	}
}

func (s Selector) selectsAll() bool {
	return !slices.ContainsFunc(s.Machines, func(block any) bool {
		conditions, _ := block.(map[string]any)
		labels, _ := conditions["match_labels"].(map[string]any)
		expressions, _ := conditions["match_expressions"].([]any)
		return len(labels)+len(expressions) > 0 || conditions["match_labels"] == Unknown || conditions["match_expressions"] == Unknown
	})
}

func isUnreadable(setting any) bool {
	text, _ := setting.(string)
	return text == Unknown || secret.IsDigest(text)
}

func holdsUnreadable(text string) bool {
	return strings.Contains(text, Unknown) || secret.WithoutDigests(text) != text
}

func isOn(setting any) bool {
	text, _ := setting.(string)
	return setting == true || strings.EqualFold(text, "true")
}

func flagSources(config map[string]any) component.Settings {
	text := func(key string) string {
		var words []string
		for _, item := range itemsOf(config[key]) {
			words = append(words, fmt.Sprint(item))
		}
		return strings.Join(words, ",")
	}
	return component.Settings{
		ClusterCIDR: text("cluster-cidr"), ServiceCIDR: text("service-cidr"), ClusterDNS: text("cluster-dns"),
		ClusterDomain: text("cluster-domain"), NodePortRange: text("service-node-port-range"),
		CloudProvider: text("cloud-provider-name"), AdmissionFile: text("pod-security-admission-config-file"), Profile: text("profile"),
		HasAuditPolicy: text("audit-policy-file") != "", EncryptsSecrets: isOn(config["secrets-encryption"]),
		ProtectsKernel: isOn(config["protect-kernel-defaults"]), HasNoCloudManager: isOn(config["disable-cloud-controller"]),
	}
}
