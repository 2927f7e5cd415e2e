package plan

import "github.com/cattleguard/cattleguard/internal/secret"

// Settings are the parsed machine settings on one side of a rancher2_cluster_v2. A document is nil where it cannot be read.
type Settings struct {
	Global    map[string]any
	Selectors []Selector
	// Malformed is true if a string is there to be read, and is no YAML mapping.
	Malformed bool
}

// Selector is the settings of some machines, and the conditions that pick those.
type Selector struct {
	Config   map[string]any
	Machines []any
}

// Settings gives both sides in one form, however each is written.
func (c *Change) Settings() (before, after Settings) {
	if c.settings != nil {
		return c.settings()
	}
	return c.findSettings()
}

func (c *Change) findSettings() (before, after Settings) {
	before = settingsOf(c.Before, c.Outlines.Before)
	if c.Before != nil && c.After != nil && !c.Changed[globalSettings] && !c.Changed[selectors] && c.Opaque["rke_config"] == "" {
		return before, before
	}
	return before, settingsOf(c.After, c.Outlines.After)
}

func settingsOf(values map[string]any, outlines Documents) (s Settings) {
	if values["rke_config"] == Unknown {
		return s
	}
	read := func(written any, outline map[string]any) map[string]any {
		text, _ := written.(string)
		// Old providers have a map in place of a string.
		document, isMap := written.(map[string]any)
		switch {
		case outline != nil:
			return outline
		case isMap || text == Unknown || secret.IsDigest(text):
			return document
		}
		document = parseDocument(text)
		s.Malformed = s.Malformed || document == nil
		return document
	}
	blocks, _ := values["rke_config"].([]any)
	config, _ := itemAt(blocks, 0).(map[string]any)
	s.Global = read(config["machine_global_config"], outlines[globalSettings][0])
	if config["machine_selector_config"] == Unknown {
		s.Selectors = []Selector{{}}
	}
	blocks, _ = config["machine_selector_config"].([]any)
	for position, block := range blocks {
		fields, _ := block.(map[string]any)
		machines, _ := fields["machine_label_selector"].([]any)
		s.Selectors = append(s.Selectors, Selector{read(fields["config"], outlines[selectorSettings][position]), machines})
	}
	return s
}
